import { errorText } from '@contract/api/errors';
import {
  isBlank,
  isObject,
  isUuid,
  type Json,
  type JsonObject,
  membersIn,
  sameValue,
  valueText,
} from '@contract/api/json';
import type { Field } from '../../engine/fields/field';
import type { Model } from '../../engine/models/model';
import type { AnyRecord } from '../../engine/models/tables';
import { asSets } from '../../engine/records/sets';
import type { Context } from '../../engine/requests/context';
import { Faults, invalidValue, Refusal } from '../../engine/requests/errors';
import { Secret } from '../../storage/vault';
import type { Entry, Ledger } from './ledger';
import type { Subject, Tally } from './tally';

const MOST_ATTEMPTS = 50;

type Values = Record<string, Json | undefined>;

export interface Mending {
  /** Given to a new record alone. Any that is refused is left empty. */
  initial?: JsonObject;
  /** Fields that the record means the same without. */
  optional?: readonly string[];
  /** By field: what to store in its place when it is refused, for each attempt from 1 on. */
  substitutes?: Record<string, (attempt: number) => JsonObject>;
}

/** The members that have come and gone since the last run. */
export function changeOf(before: readonly string[], now: readonly string[]): Record<'added' | 'removed', string[]> {
  const had = new Set(before);
  const has = new Set(now);
  return { added: now.filter((id) => !had.has(id)), removed: before.filter((id) => !has.has(id)) };
}

/**
 * Writes a core's records through the models. A field is written only if it has changed on the core since the last
 * run and not here, and a list gains and loses the members that it did there. So what was changed here stays.
 */
export class Copier {
  constructor(
    readonly ledger: Ledger,
    readonly tally: Tally,
  ) {}

  /** The record that one of the core's has become, unless it never came or has been deleted here. */
  find(context: Context, kind: Model['tableName'], coreId: string): AnyRecord | undefined {
    const id = this.ledger.localId(kind, coreId);
    return id === undefined ? undefined : context.lookupIn(context.modelOf(kind), id);
  }

  /** Says that a record here already stands for one of the core's. */
  match(subject: Subject, localId: string): void {
    if (this.ledger.localId(subject.kind, subject.id) !== localId)
      this.ledger.put(subject.kind, subject.id, { local_id: localId });
    this.tally.count(subject, 'unchanged');
  }

  /** `fields` are as on the wire, with the core's ids. False when the models refused what the record needs. */
  copy(context: Context, subject: Subject, fields: JsonObject, mending: Mending = {}): boolean {
    const model = context.modelOf(subject.kind);
    const entry = this.ledger.get(subject.kind, subject.id);
    const existing = this.find(context, subject.kind, subject.id);
    if (entry && !existing) {
      this.tally.leaveOut(subject, 'Deleted here after an earlier run');
      return true;
    }
    const given: Values = {};
    const changed: Values = {};
    for (const [name, value] of Object.entries(fields)) {
      const field = model.fields[name];
      if (!field || value === undefined) continue;
      given[name] = this.asGiven(field, value);
      if (entry ? !sameValue(given[name], entry.given[name]) : !(field.secret && isBlank(value))) changed[name] = value;
    }
    this.tally.count(subject, 'unchanged');
    if (entry && Object.keys(changed).length === 0) return true;
    return this.write({ context, model, subject, entry, existing, given }, changed, mending);
  }

  /** For what is no field of a record. `apply` gets the value of the last run, and runs only if that was another. */
  follow(
    context: Context,
    key: string,
    subject: Subject,
    value: Json,
    apply: (earlier: Json | undefined) => void,
  ): void {
    const earlier = this.ledger.get(key, subject.id)?.given.value;
    if (sameValue(earlier, value)) return;
    const refusal = this.refusalOf(context, () => apply(earlier));
    if (refusal) return this.tally.note(subject, `Its ${key} could not follow the core. ${errorText(refusal.body)}`);
    this.ledger.put(key, subject.id, { given: { value } });
    this.tally.count(subject, 'updated');
  }

  /** Work that is refused leaves nothing behind. */
  private refusalOf(context: Context, work: () => void): Refusal | undefined {
    try {
      context.services.database.transaction(() => asSets(work));
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.forget();
      return error;
    }
  }

  /** A member counts only once it has come, so that it joins its lists in the run that brings it. */
  private asGiven({ link, secret }: Field, value: Json): Json {
    if (link) return membersIn({ value }, 'value').filter((id) => this.ledger.get(link.target, id));
    return secret ? this.ledger.digest(valueText(value)) : value;
  }

  private asStored(value: unknown): Json {
    return value instanceof Secret ? this.ledger.digest(value.reveal()) : (value as Json);
  }

  /** Tries until the models take it, mending or dropping each field that they refuse. */
  private write(task: Task, changed: Values, { initial = {}, optional = [], substitutes = {} }: Mending): boolean {
    const { context, subject, existing } = task;
    const input: Values = { ...(existing ? {} : initial), ...changed };
    const mended = new Map<string, string>();
    let isWhole = true;
    for (let attempt = 1; ; attempt += 1) {
      let written: Written | undefined;
      const refusal = this.refusalOf(context, () => void (written = this.store(task, input)));
      if (written) {
        this.settle(task, written);
        for (const text of mended.values()) this.tally.note(subject, text);
        return isWhole;
      }
      const faults = Object.entries(isObject(refusal?.body) ? refusal.body : {});
      const isMendable = ([name]: [string, unknown]): boolean =>
        name in input && (existing !== undefined || name in substitutes || name in initial || optional.includes(name));
      const fatal = faults.filter((fault) => !isMendable(fault));
      if (faults.length === 0 || fatal.length > 0 || attempt === MOST_ATTEMPTS) {
        const reasons = (fatal.length > 0 ? fatal : faults).map(([name, fault]) => `${name}: ${errorText(fault)}`);
        this.tally.leaveOut(subject, reasons.join(' '));
        return false;
      }
      for (const [name, fault] of faults) {
        const substitute = substitutes[name]?.(attempt);
        if (substitute) Object.assign(input, substitute);
        else delete input[name];
        if (!substitute && !(name in initial) && !optional.includes(name)) isWhole = false;
        const fate = substitute ? `is "${valueText(substitute[name])}" here` : 'could not come';
        mended.set(name, `Its ${name} ${fate}. ${errorText(fault)}`);
      }
    }
  }

  private store(task: Task, input: Values): Written {
    const { context, model, subject, entry, existing } = task;
    const faults = new Faults();
    const values: Record<string, unknown> = {};
    const conflicts: string[] = [];
    for (const [name, given] of Object.entries(input)) {
      const field = model.fields[name];
      if (!field || given === undefined) continue;
      const value = faults.attempt(name, () => this.parse(task, name, field, given));
      const isLike = (other: Json | undefined): boolean => sameValue(this.asStored(existing?.[name]), other);
      const brought = entry && (name in entry.stored ? entry.stored : entry.given)[name];
      if (existing && !field.link && !isLike(brought) && !isLike(this.asStored(value))) conflicts.push(name);
      else values[name] = value;
    }
    faults.throwIfAny();
    const records = context.recordsOf(model);
    const names = Object.keys(values);
    if (existing) return { record: names.length > 0 ? records.update(existing, values) : existing, names, conflicts };
    const keepsId = !model.integerId && isUuid(subject.id) && !context.lookupIn(model, subject.id);
    return { record: records.create(keepsId ? { ...values, id: subject.id } : values), names, conflicts };
  }

  private parse({ context, entry, existing, given }: Task, name: string, field: Field, value: Json): unknown {
    const { link, column } = field;
    if (link) {
      const { added, removed } = changeOf(membersIn(entry?.given, name), membersIn(given, name));
      const gone = new Set(removed.map((id) => this.ledger.localId(link.target, id)));
      const kept = ((existing?.[name] ?? []) as string[]).filter((id) => !gone.has(id));
      return [...new Set([...kept, ...added.flatMap((id) => this.find(context, link.target, id)?.id ?? [])])];
    }
    if (isBlank(value) && (field.secret || column?.references) && !field.options.required) return null;
    if (!column?.references) return field.parse(value, context);
    const target = this.find(context, column.references.table, valueText(value));
    if (!target) throw invalidValue('What it refers to is not here.');
    return target.id;
  }

  private settle({ model, subject, entry, existing, given }: Task, written: Written): void {
    const { record, names, conflicts } = written;
    for (const name of conflicts)
      this.tally.note(subject, `Its ${name} was changed on both sides, and stays as it is here`);
    if (names.length === 0) return;
    const next: Record<'given' | 'stored', Values> = { given: { ...entry?.given }, stored: { ...entry?.stored } };
    for (const name of names.filter((each) => each in given)) {
      next.given[name] = isBlank(given[name]) ? undefined : given[name];
      delete next.stored[name];
      if (model.fields[name]?.link) continue;
      const stored = this.asStored(record[name]);
      if (!sameValue(stored, given[name])) next.stored[name] = stored;
    }
    this.ledger.put(subject.kind, subject.id, { local_id: record.id, ...next });
    this.tally.count(subject, existing ? 'updated' : 'added');
  }
}

interface Task {
  context: Context;
  model: Model;
  subject: Subject;
  entry: Entry | undefined;
  existing: AnyRecord | undefined;
  /** The core's values, as the ledger holds them. */
  given: Values;
}

interface Written {
  record: AnyRecord;
  /** The fields that were written. */
  names: string[];
  conflicts: string[];
}
