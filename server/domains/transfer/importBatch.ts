import { isResourceName } from '@contract/endpoints';
import { isObject, type Json, valueText } from '@contract/api/json';
import { type BatchAnswer, type BatchResult, LARGEST_BATCH } from '@contract/api/importBatches';
import { SHEETS } from '@spreadsheets/sheets';
import { Context } from '../../engine/requests/context';
import { forbidden, invalidField, Refusal } from '../../engine/requests/errors';
import { boolean, text } from '../../engine/fields/scalars';
import { dictionary, list } from '../../engine/fields/structures';
import { createFromInput, parseFields, updateFromInput } from '../../engine/records/input';
import type { Model } from '../../engine/models/model';
import { defineOperation } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import type { TableName } from '../../engine/models/tables';
import { asSets } from '../../engine/records/sets';

/** Other writes wait for it, so a batch ends after this many milliseconds and the client sends the rest. */
const LONGEST_TURN = 300;

const batchFields = {
  resource: text({ required: true, max: 64 }),
  /** The parts of the resource's path. */
  parameters: dictionary(),
  rows: list(dictionary(), { required: true, min: 1, max: LARGEST_BATCH }),
  dry_run: boolean(),
};

function writeRow(model: Model, row: Json, context: Context): BatchResult {
  const { id, values = null } = isObject(row) ? row : {};
  if (!model.rules?.[id ? 'update' : 'create']?.allows(context)) throw forbidden(context.t('error.forbidden'));
  if (!id) return { status: 201, id: createFromInput(model, values, context).id };
  return { status: 200, id: updateFromInput(model, context.recordsOf(model).get(valueText(id)), values, context).id };
}

function writeRows(model: Model, rows: readonly Json[], context: Context): BatchResult[] {
  const deadline = performance.now() + LONGEST_TURN;
  const results: BatchResult[] = [];
  for (const row of rows) {
    try {
      // A savepoint, so that a refused row leaves nothing behind, not even the nodes that it made on the way.
      results.push(context.services.database.transaction(() => asSets(() => writeRow(model, row, context))));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.forget();
      results.push({ status: error.status, error: error.body });
    }
    if (performance.now() > deadline) break;
  }
  return results;
}

/** Carries the results out of the transaction that it rolls back. */
class Rehearsed extends Error {
  constructor(readonly results: BatchResult[]) {
    super('A dry run keeps nothing');
  }
}

function rehearse(model: Model, rows: readonly Json[], context: Context): BatchResult[] {
  try {
    return context.services.database.transaction(() => {
      throw new Rehearsed(writeRows(model, rows, context));
    });
  } catch (error) {
    if (!(error instanceof Rehearsed)) throw error;
    return error.results.map(({ status, error: refused }) => ({ status, error: refused }));
  }
}

/** Each row is an ordinary create or PATCH, with the model's own rules, checks and log entry. */
export const importBatch = defineOperation('importBatch', {
  rule: admin,
  takes: { body: batchFields },
  run(given): BatchAnswer {
    const { resource = '', parameters = {}, rows = [], dry_run } = parseFields(batchFields, given.request.body, given);
    if (!isResourceName(resource) || !SHEETS[resource])
      throw invalidField('resource', given.t('invalid.choice', { choices: Object.keys(SHEETS).join(', ') }));
    const path = Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, valueText(value)]));
    const context = new Context(given.services, { ...given.request, method: 'PATCH', parameters: path }, given);
    const model = context.modelOf(resource as TableName);
    if (dry_run) return { results: rehearse(model, rows, context) };
    // A change may be to a record that the same batch has made, and has to find that whole.
    const isAllNew = rows.every(({ id }) => !id);
    return { results: isAllNew ? asSets(() => writeRows(model, rows, context)) : writeRows(model, rows, context) };
  },
});
