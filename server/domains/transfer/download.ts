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
import { sql } from '../../storage/sql';
import { noteSightings, type Sighting } from '../secrets/sightings';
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
export function asListRequest(context: Context): Context {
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

export function wantsFile(context: Context): boolean {
  return (parseFields(fileFields, context.request.query, context).format ?? 'json') !== 'json';
}

interface FileRows {
  count(): number | Promise<number>;
  cells(columns: readonly SheetColumn[], count: number): AsyncIterable<Cell[][]>;
}

/** Streams the file that the request asks for, and logs it. Call it outside a transaction. */
export async function rowsAsFile(
  model: Model,
  given: Context,
  rows: FileRows,
  secrets?: readonly string[],
): Promise<Reply> {
  const { query, method, time, zone } = given.request;
  const { format: asked, template } = parseFields(fileFields, query, given);
  const format = asked as Format;
  const context = asListRequest(given);
  const columns = chosenColumns(model, given, template, secrets);
  const name = fileName(template ? `${model.name}-template` : model.name, formatWireTime(time, zone), format);
  if (method === 'HEAD') return download(name, CONTENT_TYPES[format], '');
  return refusingBadFiles(context, async () => {
    const count = await rows.count();
    if (format === 'xlsx' && count > EXCEL_ROWS) throw new FileProblem('excelRows', { max: EXCEL_ROWS });
    const stream = await startStream(bytesOf(format, columns, rows.cells(columns, count)), context);
    const summary = context.t(secrets ? 'export.withSecrets' : 'export.summary', { name, count });
    await logExport(model, context, summary).catch((error: unknown) => {
      stream.destroy();
      throw error;
    });
    const { extras } = download(name, CONTENT_TYPES[format], stream);
    return new Reply(200, stream, { ...extras, headers: { ...extras.headers, [ROW_COUNT_HEADER]: String(count) } });
  });
}

/** Offboarding has to know exactly whose secrets somebody took. */
function noteExported(model: Model, context: Context): Promise<void> {
  const records = context.recordsOf(model);
  const { order = model.order ?? 'id', limit = -1, offset = 0 } = querySlice(model, context);
  const ids = context.services.database.column(sql`${records.select('id', queryCondition(model, context))}
    order by ${records.orderBy(order)} limit ${limit} offset ${offset}`);
  return noteSightings(context, { kind: model.tableName as Sighting['kind'], how: 'exported', ids: ids.map(String) });
}

/** `secrets` are derived fields of the model that stand in for write-only ones. */
export function listAsFile(model: Model, given: Context, secrets?: readonly string[]): Json | Reply {
  const context = asListRequest(given);
  if (!wantsFile(given)) {
    const answer = answerList(model, context);
    if (!secrets) return answer;
    return new DeferredReply(async () => {
      await noteExported(model, context);
      await logExport(model, context, context.t('export.secretsRead'));
      return answer;
    });
  }
  const condition = queryCondition(model, context);
  const slice = querySlice(model, context);
  const rows: FileRows = {
    count: () =>
      Math.max(0, Math.min(countMatching(model, context, condition) - (slice.offset ?? 0), slice.limit ?? Infinity)),
    cells: (columns, count) => cellBatches(model, context, condition, slice, columns, count),
  };
  return new DeferredReply(async () => {
    if (secrets && context.request.method !== 'HEAD') await noteExported(model, context);
    return rowsAsFile(model, given, rows, secrets);
  });
}
