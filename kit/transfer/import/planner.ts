import { parseWireTime } from '@contract/time/datetime';
import { fullNameOf, RESOURCES, type ResourceName } from '@contract/endpoints';
import { isBlank, type Json, type JsonObject, type Row, sameValue, valueText } from '@contract/api/json';
import type { FieldMap, FieldMetadata } from '@contract/api/metadata';
import { isSecretField, tidyText } from '@spreadsheets/cells';
import { idsIn, isImportable, withoutDisplay } from '@spreadsheets/columns';
import type { DateOrder } from '@spreadsheets/dates';
import { pairText } from '@spreadsheets/pairs';
import { CellProblem } from '@spreadsheets/problems';
import type { Table } from '@spreadsheets/reading/table';
import { namesIn } from '@spreadsheets/relations';
import { type Mapping, type ReadRow, RowReader } from '@spreadsheets/rows';
import { relationsOf, type Sheet } from '@spreadsheets/sheets';
import { serverTexts } from '@locales/server';
import type { Send, Source } from '@store/send';
import type { Translate } from '../../text/useText';
import type { Completion } from '../actions';
import { Directories, Directory } from '../directory';
import { userZone } from '../saveFile';
import { Gateways } from './gateways';
import { Matcher } from './matching';
import { newLabel, type Prerequisite } from './prerequisites';
import { inTurns } from './turns';

export const WORDINGS = Object.values(serverTexts);

export const MODES = ['create', 'update', 'both'] as const;
export type Mode = (typeof MODES)[number];

/** The list that is imported into. */
export interface Target {
  source: Source;
  sheet: Sheet;
  /** The metadata of a write. */
  fields: FieldMap;
  send: Send;
  /** Whether the server takes batches, and dry runs of them. */
  takesBatches: boolean;
  t: Translate;
  complete?: (values: JsonObject) => Completion;
}

export interface Choices {
  mode: Mode;
  mapping: Mapping;
  order?: DateOrder;
  /** Otherwise an empty cell leaves a text or a relation as it is. */
  clearsBlanks?: boolean;
}

/** Worded, by field. Those of the row as a whole stand under the empty name. */
export type Problems = Readonly<Record<string, string>>;

export interface Plan {
  outcome: 'create' | 'change' | 'same' | 'wrong';
  /** What is sent: for a change, the changed fields alone. */
  values: JsonObject;
  existing?: Row;
  identities: readonly string[];
  problems: Problems;
  /** The empty cells of a new record. */
  blanks: readonly string[];
  /** The empty cells of a stored record that stand for a text or a relation which is not empty. */
  clearable?: readonly string[];
  notes: readonly string[];
  /** `values` leave these out until they exist. */
  prerequisites?: readonly Prerequisite[];
}

/** The server's records as they were when they were first needed. */
export class Lookups {
  readonly own: Directory;
  readonly related: Directories;

  constructor({ send, source }: Target) {
    this.own = new Directory(send, source);
    this.related = new Directories(send);
  }
}

const TOTALS = /^((grand |sub)?totals?|sum|summe|合计|总计|小计|汇总)[:：]?$/i;

const TEXT_TYPES = ['string', 'email', 'url', 'slug'];

const holdsValue = (value: Json | undefined): boolean => !isBlank(typeof value === 'string' ? tidyText(value) : value);

function isSame(field: FieldMetadata | undefined, left: Json | undefined, right: Json | undefined): boolean {
  if (typeof left !== 'string' || typeof right !== 'string') return sameValue(left, right);
  if (left === right || field?.type !== 'datetime') return tidyText(left) === tidyText(right);
  return parseWireTime(left)?.toUnixInteger() === parseWireTime(right)?.toUnixInteger();
}

/** Works out what each row would do, and writes nothing. */
export class Planner {
  readonly reader: RowReader;
  private readonly matcher: Matcher;
  private readonly gateways?: Gateways;
  /** What the list itself settles, such as the domain of its gateways. */
  private readonly fixed: [string, string][];
  private readonly required: string[];

  constructor(
    private readonly target: Target,
    private readonly table: Table,
    private readonly choices: Choices,
    private readonly lookups: Lookups,
  ) {
    const { source, fields, sheet } = target;
    const options = { zone: userZone(), order: choices.order, wordings: WORDINGS };
    this.reader = new RowReader(
      source.resource,
      fields,
      choices.mapping,
      options,
      (to) => lookups.related.of(to).index,
    );
    this.matcher = new Matcher(lookups.own, sheet, this.reader, choices.mode !== 'create');
    if (table.inventory && this.reader.names.includes('domain'))
      this.gateways = new Gateways(target, lookups, table.inventory.routes);
    this.fixed = Object.entries({ ...RESOURCES[source.resource].parameters, ...source.parameters }).flatMap(
      ([name, value]): [string, string][] => (value && isImportable(name, fields[name]) ? [[name, String(value)]] : []),
    );
    this.required = Object.keys(fields).filter((name) => fields[name]?.required && isImportable(name, fields[name]));
  }

  /** Fetches the records that these rows may be about, and those that they or these records refer to. */
  async load(rows: readonly { cells: readonly string[] }[], signal: AbortSignal): Promise<void> {
    const own = new Set<string>();
    await inTurns(rows, signal, ({ cells }) => this.matcher.textsIn(cells).forEach((text) => own.add(text)));
    await this.matcher.load(own, signal);
    await this.gateways?.load(signal);
    const { defaults } = this.target.sheet;
    if (defaults) await this.lookups.related.of(defaults.needs).loadAll(signal);
    for (const [name, relation] of Object.entries(relationsOf(this.target.source.resource))) {
      if (!this.reader.names.includes(name)) continue;
      const cellTexts = new Set<string>();
      await inTurns(rows, signal, ({ cells }) => {
        for (const column of [name, `${name}_display`]) cellTexts.add(this.reader.cell(cells, column) ?? '');
        for (const pair of this.reader.pairsOf(cells, name)) cellTexts.add(pairText(pair));
      });
      const texts = new Set<string>();
      await inTurns([...cellTexts], signal, (text) => namesIn(text, relation).forEach((item) => texts.add(item)));
      await inTurns(relation.by ? [] : rows, signal, ({ cells }) => {
        for (const id of idsIn(this.existingFor(cells)?.[name])) texts.add(id);
      });
      await this.lookups.related.of(relation.resource).load(texts, signal);
    }
  }

  nameOf(resource: ResourceName, id: string): string {
    return this.lookups.related.nameOf(resource, id);
  }

  private existingFor(cells: readonly string[]): Row | undefined {
    try {
      return this.matcher.match(cells).existing;
    } catch {
      return undefined;
    }
  }

  private word({ kind, details }: CellProblem): string {
    return this.target.t(`transfer:problem.${kind}`, details);
  }

  plan(cells: readonly string[], isLast: boolean): Plan {
    const { t, sheet } = this.target;
    const plan = { values: {}, identities: [], blanks: [], notes: [] };
    const refuse = (name: string, problem: string): Plan => ({
      ...plan,
      outcome: 'wrong',
      problems: { [name]: problem },
    });
    if (cells.slice(this.table.titles.length).some((cell) => cell.trim()))
      return refuse('', t('transfer:problem.extraCells'));
    try {
      const { existing, identities } = this.matcher.match(cells);
      if (!existing && isLast && TOTALS.test(cells.find((cell) => cell.trim())?.trim() ?? ''))
        return refuse('', t('transfer:problem.totals'));
      if (!existing && this.choices.mode === 'update') {
        const value = this.reader.keyOf(cells) || this.reader.textOf(cells, 'id');
        return refuse(sheet.key[0], t(value ? 'transfer:problem.noRecord' : 'transfer:problem.noKey', { value }));
      }
      const row = this.reader.read(cells, existing);
      for (const [name, value] of this.fixed) {
        if (row.values[name] !== undefined && row.values[name] !== value)
          row.problems.set(name, new CellProblem('fixed'));
      }
      if (!this.target.takesBatches && row.problems.size === 0) sheet.checkForCore?.(row.values, existing);
      const prerequisites = this.prerequisitesOf(cells, row, existing);
      const planned = existing ? this.planChange(row, existing, prerequisites) : this.planCreation(cells, row);
      const problems = Object.fromEntries([...row.problems].map(([name, problem]) => [name, this.word(problem)]));
      const notes = [
        ...row.newPaths.map((path) => t('transfer:note.newNode', { path })),
        ...new Set(prerequisites.map(({ note }) => note)),
        ...planned.notes,
      ];
      const outcome = row.problems.size > 0 ? 'wrong' : planned.outcome;
      return { ...planned, outcome, existing, identities, problems, notes, prerequisites };
    } catch (error) {
      if (error instanceof CellProblem) return refuse(String(error.details.field ?? sheet.key[0]), this.word(error));
      throw error;
    }
  }

  private prerequisitesOf(cells: readonly string[], row: ReadRow, existing: Row | undefined): Prerequisite[] {
    const labels = Object.entries(relationsOf(this.target.source.resource)).flatMap((relation) =>
      (row.newPairs.get(relation[0]) ?? []).map((pair) => newLabel(this.target, this.lookups, relation, pair)),
    );
    return [...labels, ...(this.gateways?.settle(this.reader.textOf(cells, 'domain'), row, existing) ?? [])];
  }

  /** What a new record gets that its row does not say. */
  private defaultsFor(cells: readonly string[], values: JsonObject): JsonObject {
    const { key, keyStandIn, defaults } = this.target.sheet;
    const name = keyStandIn && !this.reader.names.includes(key[0]) && this.reader.keyOf(cells);
    return {
      ...(name && { [key[0]]: name }),
      ...defaults?.of(values, this.reader.names, this.lookups.related.of(defaults.needs).index),
    };
  }

  private planCreation(
    cells: readonly string[],
    { values: read, problems, blanks }: ReadRow,
  ): Omit<Plan, 'identities' | 'problems'> {
    const { sheet, complete, fields, t } = this.target;
    const defaults = this.defaultsFor(cells, read);
    const given = { ...read, ...defaults };
    const tidied = { ...(sheet.tidy?.(given, undefined) ?? given), ...Object.fromEntries(this.fixed) };
    const { values, note } = complete?.(tidied) ?? { values: tidied };
    for (const name of this.required) {
      if (isBlank(values[name]) && !problems.has(name)) problems.set(name, new CellProblem('required'));
    }
    const unfilled = blanks.filter((name) => values[name] === undefined);
    const assumed = Object.entries(defaults).map(([name, value]) =>
      t('pair', { name: fields[name]?.label ?? name, value: idsIn(value).join(', ') }),
    );
    const notes = [assumed.join(' · '), note ?? ''].filter(Boolean);
    return { outcome: 'create', values, blanks: unfilled, notes: problems.size === 0 ? notes : [] };
  }

  /** What clearing an empty cell's field sets. A core writes `false` and `0` as empty cells too, so those types are left alone. */
  private emptied(name: string): Json | undefined {
    const field = this.target.fields[name];
    const relation = relationsOf(this.target.source.resource)[name];
    if (!field || field.required || field.write_only || relation?.createsPaths) return undefined;
    if (relation) return relation.isMany ? [] : null;
    return TEXT_TYPES.includes(field.type) ? '' : undefined;
  }

  private planChange(
    { values: given, problems, blanks }: ReadRow,
    existing: Row,
    prerequisites: readonly Prerequisite[],
  ): Omit<Plan, 'identities' | 'problems'> {
    const { sheet, fields, source } = this.target;
    const isCreating = this.choices.mode === 'create';
    const clearable = blanks.filter(
      (name) => !isCreating && this.emptied(name) !== undefined && holdsValue(existing[name]),
    );
    const cleared = this.choices.clearsBlanks ? clearable : [];
    const emptied = cleared.map((name): [string, Json | undefined] => [name, this.emptied(name)]);
    const changes = Object.entries({
      ...Object.fromEntries(emptied),
      ...(sheet.tidy?.(given, existing) ?? given),
    }).filter(([name, value]) => {
      if (value === undefined) return false;
      // A secret cannot be compared. Where a row was to create the record, its being there means that it did.
      if (fields[name]?.write_only) return !isCreating && isSecretField(fields[name]);
      return name !== withoutDisplay(name) || !isSame(fields[name], value, existing[name]);
    });
    const changed = new Set([
      ...changes.map(([name]) => withoutDisplay(name)),
      ...prerequisites.map(({ field }) => field),
    ]);
    if (isCreating && changed.size > 0) {
      const differing = [...changed].map((name) => valueText(fields[name]?.label ?? name)).join(', ');
      problems.set(sheet.key[0], new CellProblem('exists', { name: fullNameOf(source.resource, existing), differing }));
    }
    return {
      outcome: changed.size > 0 ? 'change' : 'same',
      values: Object.fromEntries(changes),
      blanks: [],
      clearable,
      notes: [],
    };
  }
}
