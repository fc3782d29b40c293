import type { Json } from '@contract/api/json';
import { formatWireTime } from '@contract/time/datetime';
import type { ResourceName } from '@contract/endpoints';
import { type Cell, columnName, type SheetColumn, sheetColumns, type Template } from '@spreadsheets/columns';
import { EXCEL_ROWS, type Format, FORMATS, ROW_COUNT_HEADER } from '@spreadsheets/limits';
import { FileProblem } from '@spreadsheets/problems';
import { CONTENT_TYPES, createWriter, fileName } from '@spreadsheets/writing';
import { commaList } from '../../engine/queries/conditions';
import { Context } from '../../engine/requests/context';
import { countMatching } from '../../engine/queries/counts';
import { invalidField } from '../../engine/requests/errors';
import { choice } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { answerList, queryCondition, querySlice } from '../../engine/queries/listQuery';
import { describeModel } from '../../engine/requests/metadata';
import type { Model } from '../../engine/models/model';
import { download, Reply } from '../../engine/requests/route';
import { startStream } from '../../engine/requests/startStream';
import { cellBatches } from './cellBatches';
import { logExport } from './exportLog';
import { refusingBadFiles } from './fileRefusal';
import { NativeZipPart } from './NativeZipPart';

const fileFields = {
  format: choice('format', ['json', ...FORMATS]),
  template: choice<Template>('template', ['import', 'update']),
};

const FILE_KEYS = ['format', 'template', 'fields', 'language'];

/** The same request without the keys that describe the file, which are no filters. */
function asListRequest(context: Context): Context {
  const query = Object.fromEntries(Object.entries(context.request.query).filter(([key]) => !FILE_KEYS.includes(key)));
  return new Context(context.services, { ...context.request, query }, context);
}

function chosenColumns(
  model: Model,
  context: Context,
  template?: Template,
  secrets?: readonly string[],
): SheetColumn[] {
  const fields = describeModel(model, 'GET', context);
  const named = commaList(context.request.query.fields ?? '');
  const unknown = named.find((name) => !columnName(fields, name));
  if (unknown) throw invalidField('fields', context.t('export.unknownField', { name: unknown }));
  const only = named.length > 0 ? named : undefined;
  return sheetColumns(model.name as ResourceName, fields, { only, template, secrets, zone: context.request.zone });
}

async function* bytesOf(
  format: Format,
  columns: readonly SheetColumn[],
  batches: AsyncIterable<Cell[][]>,
): AsyncGenerator<Uint8Array> {
  const writer = createWriter(format, columns, (name) => new NativeZipPart(name));
  for await (const rows of batches) yield* writer.add(rows);
  yield* writer.finish();
}

/** `secrets` are derived fields of the model that stand in for write-only ones. */
export function listAsFile(model: Model, given: Context, secrets?: readonly string[]): Json | Reply {
  const { query, method, time, zone } = given.request;
  const { format = 'json', template } = parseFields(fileFields, query, given);
  const context = asListRequest(given);
  if (format === 'json') {
    const answer = answerList(model, context);
    if (!secrets) return answer;
    return new DeferredReply(async () => {
      await logExport(model, context, context.t('export.secretsRead'));
      return answer;
    });
  }
  const condition = queryCondition(model, context);
  const slice = querySlice(model, context);
  const columns = chosenColumns(model, given, template, secrets);
  const name = fileName(template ? `${model.name}-template` : model.name, formatWireTime(time, zone), format);
  if (method === 'HEAD') return download(name, CONTENT_TYPES[format], '');
  return new DeferredReply(() =>
    refusingBadFiles(context, async () => {
      const matching = countMatching(model, context, condition);
      const count = Math.max(0, Math.min(matching - (slice.offset ?? 0), slice.limit ?? Infinity));
      if (format === 'xlsx' && count > EXCEL_ROWS) throw new FileProblem('excelRows', { max: EXCEL_ROWS });
      const batches = cellBatches(model, context, condition, slice, columns, count);
      const stream = await startStream(bytesOf(format, columns, batches), context);
      const summary = context.t(secrets ? 'export.withSecrets' : 'export.summary', { name, count });
      await logExport(model, context, summary).catch((error: unknown) => {
        stream.destroy();
        throw error;
      });
      const { extras } = download(name, CONTENT_TYPES[format], stream);
      return new Reply(200, stream, { ...extras, headers: { ...extras.headers, [ROW_COUNT_HEADER]: String(count) } });
    }),
  );
}
