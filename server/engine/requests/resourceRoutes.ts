import { isResourceName, recordPath, RESOURCES } from '@contract/endpoints';
import { isList, isObject, type Json, valueText } from '@contract/api/json';
import type { Metadata } from '@contract/api/metadata';
import { sql } from '../../storage/sql';
import { commaList, type Condition, equals } from '../queries/conditions';
import type { Context } from './context';
import { invalidField, refusal } from './errors';
import { LateRecords } from '../records/clashes';
import { createFromInput, updateFromInput } from '../records/input';
import { answerList, queryCondition } from '../queries/listQuery';
import { describeModel } from './metadata';
import type { Model } from '../models/model';
import { presenter } from '../records/output';
import { created, noContent, type Reply, type Route } from './route';
import type { AnyRecord } from '../models/tables';
import { watchChanges, writeEach } from './bulk';
import { partsOf, ROWS_AT_ONCE } from './longAnswers';

function list(model: Model, context: Context): Json | Reply {
  const { listAsFile } = context.services.domains.find((domain) => domain.listAsFile) ?? {};
  return listAsFile && context.request.query.format ? listAsFile(model, context) : answerList(model, context);
}

function create(model: Model, context: Context): Reply {
  const { body } = context.request;
  if (!isList(body)) return created(presenter(model, context)(createFromInput(model, body, context)));
  const late = model.isWrittenLate ? new LateRecords(model) : undefined;
  return writeEach(model, body, context, 201, (item) => createFromInput(model, item, context, late));
}

function updateMany(model: Model, context: Context): Reply {
  const { body } = context.request;
  if (!isList(body)) throw invalidField('non_field_errors', context.t('invalid.list'));
  return writeEach(model, body, context, 200, (item) => {
    const id = isObject(item) ? valueText(item.id ?? item.pk) : '';
    const existing = context.recordsOf(model).find(id);
    if (!existing) throw invalidField('id', context.t('invalid.reference', { value: id }));
    return updateFromInput(model, existing, item, context);
  });
}

/** The records that a bulk call names. Filters alone name none: a lost parameter must not mean "everything". */
function selectionOf(model: Model, context: Context): Condition {
  const isGiven = (key: string): boolean => commaList(context.request.query[key] ?? '').length > 0;
  if (![['spm'], ['ids'], ...(model.deleteBy ?? [])].some((keys) => keys.every(isGiven))) {
    throw refusal(400, 'selection_required', context.t('error.selectionRequired'));
  }
  return queryCondition(model, context);
}

export const explicitSelection = (model: Model, context: Context): AnyRecord[] =>
  context.recordsOf(model).all(selectionOf(model, context));

/** A part at a time, so that the records are never all in memory. */
function removeMany(model: Model, context: Context): Reply {
  const records = context.recordsOf(model);
  // What refers to the records is indexed by their ids, and in that order each page of an index is changed once.
  const order = model.removing ? (model.order ?? 'id') : 'id';
  const selected = sql`${records.select('id', selectionOf(model, context))} order by ${records.orderBy(order)}`;
  const ids = context.services.database.column(selected).map(String);
  const refuseIfTooLarge = watchChanges(context);
  for (const [index, part] of [...partsOf(ids)].entries()) {
    refuseIfTooLarge(index * ROWS_AT_ONCE);
    records.removeAll(records.reloadAll(part));
  }
  return noContent();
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
  const remove = (context: Context): Reply => {
    context.recordsOf(model).remove(addressed(context));
    return noContent();
  };
  const prepare: Route['prepare'] =
    model.prepareBulk &&
    (async (context) => {
      const { body } = context.request;
      if (isList(body)) await model.prepareBulk?.(body, context);
    });
  const beforeRemoving = (which: (context: Context) => Condition): Route['prepare'] =>
    model.prepareRemoval &&
    (async (context) => model.prepareRemoval?.(context.recordsOf(model).ids(which(context)), context));
  const candidates: (Omit<Route, 'rule'> & Partial<Route>)[] = [
    { method: 'GET', path: many, rule: listRule, run: (context) => list(model, context) },
    { method: 'OPTIONS', path: many, rule: listRule, run: (context) => describe(model, context, { POST: 'create' }) },
    { method: 'POST', path: many, rule: rules.create, prepare, run: (context) => create(model, context) },
    { method: 'PATCH', path: many, rule: rules.update, prepare, run: (context) => updateMany(model, context) },
    {
      method: 'DELETE',
      path: many,
      rule: rules.delete,
      prepare: beforeRemoving((context) => selectionOf(model, context)),
      run: (context) => removeMany(model, context),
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
    {
      method: 'DELETE',
      path: one,
      rule: rules.delete,
      prepare: beforeRemoving((context) => equals(`${model.table}.id`, context.parameter('id'))),
      run: remove,
    },
  ];
  return candidates.filter((route): route is Route => route.rule !== undefined);
}
