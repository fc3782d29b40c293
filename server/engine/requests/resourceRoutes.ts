import { isResourceName, recordPath, RESOURCES } from '@contract/endpoints';
import { isList, isObject, type Json, type Row, textOf } from '@contract/api/json';
import type { Metadata } from '@contract/api/metadata';
import { commaList } from '../queries/conditions';
import type { Context } from './context';
import { Invalid, invalidField, refusal } from './errors';
import { createFromInput, updateFromInput } from '../records/input';
import { answerList, queryCondition } from '../queries/listQuery';
import { describeModel } from './metadata';
import type { Model } from '../models/model';
import { presenter } from '../records/output';
import { created, noContent, type Reply, type Route } from './route';
import type { AnyRecord } from '../models/tables';

/** Writes each item of a bulk body. If any is refused, none is kept, and the answer has one entry for each item. */
function writeEach(model: Model, items: readonly Json[], context: Context, write: (item: Json) => AnyRecord): Row[] {
  const written: AnyRecord[] = [];
  const faults = items.map((item) => {
    try {
      written.push(write(item));
      return {};
    } catch (error) {
      if (error instanceof Invalid) return error.body;
      throw error;
    }
  });
  if (written.length < items.length) throw new Invalid(faults);
  return written.map(presenter(model, context));
}

function list(model: Model, context: Context): Json | Reply {
  const { listAsFile } = context.services.domains.find((domain) => domain.listAsFile) ?? {};
  return listAsFile && context.request.query.format ? listAsFile(model, context) : answerList(model, context);
}

function create(model: Model, context: Context): Json {
  const { body } = context.request;
  const write = (item: Json): AnyRecord => createFromInput(model, item, context);
  return isList(body) ? writeEach(model, body, context, write) : presenter(model, context)(write(body));
}

function updateMany(model: Model, context: Context): Json {
  const { body } = context.request;
  if (!isList(body)) throw invalidField('non_field_errors', context.t('invalid.list'));
  return writeEach(model, body, context, (item) => {
    const id = isObject(item) ? textOf(item.id ?? item.pk) : '';
    const existing = context.recordsOf(model).find(id);
    if (!existing) throw invalidField('id', context.t('invalid.reference', { value: id }));
    return updateFromInput(model, existing, item, context);
  });
}

/** The records that a bulk call names. Filters alone name none: a lost parameter must not mean "everything". */
export function explicitSelection(model: Model, context: Context): AnyRecord[] {
  const isGiven = (key: string): boolean => commaList(context.request.query[key] ?? '').length > 0;
  if (![['spm'], ['ids'], ...(model.deleteBy ?? [])].some((keys) => keys.every(isGiven))) {
    throw refusal(400, 'selection_required', context.t('error.selectionRequired'));
  }
  return context.recordsOf(model).all(queryCondition(model, context));
}

function describe(
  model: Model,
  context: Context,
  writes: Partial<Record<'POST' | 'PUT' | 'PATCH', 'create' | 'update'>>,
): Metadata {
  const allowed = Object.entries(writes).filter(([, verb]) => model.rules?.[verb]?.allows(context));
  const writable = describeModel(model, 'write', context);
  return {
    actions: {
      GET: describeModel(model, 'GET', context),
      ...Object.fromEntries(allowed.map(([method]) => [method, writable])),
    },
  };
}

/** The routes that a model's rules call for. */
export function resourceRoutes(model: Model): Route[] {
  const { name, rules } = model;
  if (!rules) return [];
  if (!isResourceName(name)) throw new Error(`The model ${name} has rules, but contract/endpoints gives it no path`);
  const many = RESOURCES[name].path;
  const one = recordPath(name);
  const listRule = rules.list ?? rules.read;
  const addressed = (context: Context): AnyRecord => context.recordsOf(model).get(context.parameter('id'));
  const update = (context: Context): Json =>
    presenter(model, context)(updateFromInput(model, addressed(context), context.request.body, context));
  const remove = (context: Context, records: readonly AnyRecord[]): ReturnType<typeof noContent> => {
    for (const record of records) context.recordsOf(model).remove(record);
    return noContent();
  };
  const candidates: (Omit<Route, 'rule'> & Partial<Route>)[] = [
    { method: 'GET', path: many, rule: listRule, run: (context) => list(model, context) },
    { method: 'OPTIONS', path: many, rule: listRule, run: (context) => describe(model, context, { POST: 'create' }) },
    { method: 'POST', path: many, rule: rules.create, run: (context) => created(create(model, context)) },
    { method: 'PATCH', path: many, rule: rules.update, run: (context) => updateMany(model, context) },
    {
      method: 'DELETE',
      path: many,
      rule: rules.delete,
      run: (context) => remove(context, explicitSelection(model, context)),
    },
    { method: 'GET', path: one, rule: rules.read, run: (context) => presenter(model, context)(addressed(context)) },
    {
      method: 'OPTIONS',
      path: one,
      rule: rules.read,
      run: (context) => describe(model, context, { PUT: 'update', PATCH: 'update' }),
    },
    { method: 'PUT', path: one, rule: rules.update, run: update },
    { method: 'PATCH', path: one, rule: rules.update, run: update },
    { method: 'DELETE', path: one, rule: rules.delete, run: (context) => remove(context, [addressed(context)]) },
  ];
  return candidates.filter((route): route is Route => route.rule !== undefined);
}
