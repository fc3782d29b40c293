import { MIMEType } from 'node:util';
import { formatWireTime } from '@contract/time/datetime';
import { RESOURCES, type ResourceName } from '@contract/endpoints';
import type { JsonObject } from '@contract/api/json';
import { ADVISED_MEGABYTES, MEGABYTE, UNPACKED_MEGABYTES_ON_SERVER } from '@spreadsheets/limits';
import { NameIndex } from '@spreadsheets/names';
import type { Table, TableRow } from '@spreadsheets/reading/table';
import { inferDateOrder, RowReader } from '@spreadsheets/rows';
import { SHEETS } from '@spreadsheets/sheets';
import { Titles } from '@spreadsheets/titles';
import { serverTexts } from '@locales/server';
import type { Context } from '../../engine/requests/context';
import { Refusal, refusal } from '../../engine/requests/errors';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { answerInParts, eachPart } from '../../engine/requests/longAnswers';
import { describeModel } from '../../engine/requests/metadata';
import { type Reply, type Route } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import type { TableName } from '../../engine/models/tables';
import { readUpload } from '../../engine/requests/uploads';
import { sql } from '../../storage/sql';
import { refusingBadFiles } from './fileRefusal';
import { readUploadedTable } from './readUploadedTable';

/** All that a cell can call a related record by. */
const NAME_COLUMNS = ['name', 'username', 'email', 'hostname', 'ip', 'value', 'full_value'];

const wordings = Object.values(serverTexts);

/** A core answers 400 to a file that is too large. */
async function readFile(context: Context): Promise<Buffer> {
  try {
    return await readUpload(context, ADVISED_MEGABYTES * MEGABYTE);
  } catch (error) {
    throw error instanceof Refusal && error.status === 413 ? new Refusal(400, error.body) : error;
  }
}

function indexOf(resource: ResourceName, context: Context): NameIndex {
  return context.remember(`names/${resource}`, () => {
    const index = new NameIndex(resource);
    const model = context.modelOf(resource as TableName);
    const columns = ['id', ...NAME_COLUMNS.filter((name) => model.fields[name]?.column)].map((name) => sql.ref(name));
    const query = sql`select ${sql.join(columns)} ${context.recordsOf(model).from(undefined)}`;
    for (const row of context.services.database.all(query)) index.add({ ...row, id: String(row.id) });
    return index;
  });
}

/** A script has no preview in which somebody would notice a wrong guess. */
async function tableIn(bytes: Buffer, knownTitles: readonly string[], { request, t }: Context): Promise<Table> {
  const charset = new MIMEType(request.headers['content-type'] ?? 'text/csv').params.get('charset');
  const table = await readUploadedTable(bytes, {
    knownTitles,
    encoding: charset ?? undefined,
    unpackedMegabytes: UNPACKED_MEGABYTES_ON_SERVER,
  });
  if (table.isEncodingGuessed && table.encoding !== 'utf-8')
    throw refusal(
      400,
      'file_unsureEncoding',
      t('file.unsureEncoding', { encoding: String(table.encoding).toUpperCase() }),
    );
  return table;
}

/** A cell that cannot be read stays text, so that the script's own POST is refused with the cause. */
async function render(resource: ResourceName, bytes: Buffer, context: Context): Promise<Reply> {
  const fields = describeModel(context.modelOf(resource as TableName), 'write', context);
  const titles = new Titles(resource, fields, wordings);
  const table = await tableIn(bytes, titles.known, context);
  const { zone } = context.request;
  // Nothing is created here, so a column such as `env` makes no labels.
  const mapping = titles.match(table).map((name) => (name && titles.used.includes(name) ? name : undefined));
  const { order } = inferDateOrder(table, mapping, fields);
  const reader = new RowReader(resource, fields, mapping, { zone, order, wordings }, (to) => indexOf(to, context));
  const overlong = table.rows.find(({ cells }) => cells.slice(table.titles.length).some((cell) => cell.trim()));
  if (overlong) throw refusal(400, 'file_extraCells', context.t('file.extraCells', { line: overlong.line }));
  const valuesOf = ({ cells }: TableRow): JsonObject => {
    const { values, problems, newPairs } = reader.read(cells);
    const unread = [...problems.keys(), ...newPairs.keys()].map((name): [string, string] => [
      name,
      reader.textOf(cells, name),
    ]);
    const times = Object.entries(values)
      .filter(([name]) => fields[name]?.type === 'datetime')
      .map(([name, time]): [string, string] => [name, formatWireTime(Date.parse(time as string), zone)]);
    const id = reader.textOf(cells, 'id') || undefined;
    return { id, ...values, ...Object.fromEntries([...times, ...unread]) };
  };
  const title = table.titles.map((text, column) => [text, mapping[column] ?? '']);
  const parts = eachPart(table.rows, (rows) => rows.map(valuesOf));
  return answerInParts(200, parts, `{"title":${JSON.stringify(title)},"data":`, '}');
}

/** For scripts. The console reads its files itself. */
export const renderRoutes: Route[] = (Object.keys(SHEETS) as ResourceName[]).map((resource) => ({
  method: 'POST',
  path: `${RESOURCES[resource].path}render-to-json/`,
  rule: admin,
  thread: 'reader',
  takesUpload: true,
  async prepare(context) {
    // A path that names another organisation's record is as absent here as on the list itself.
    context.recordsOf(context.modelOf(resource as TableName)).from(undefined);
    return readFile(context);
  },
  run: (context, bytes) =>
    new DeferredReply(() => refusingBadFiles(context, () => render(resource, bytes as Buffer, context))),
}));
