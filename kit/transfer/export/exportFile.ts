import { OPERATIONS } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { relatedIds, sheetColumns, type Template } from '@spreadsheets/columns';
import { EXCEL_ROWS, type Format, ROW_COUNT_HEADER } from '@spreadsheets/limits';
import { FileProblem } from '@spreadsheets/problems';
import { READABLE_ROWS, SECRET_LISTS } from '@spreadsheets/sheets';
import { createWriter } from '@spreadsheets/writing';
import { downloadFile } from '@store/files';
import { operationApi } from '@store/operationApi';
import { eachPage, Incomplete, PAGE_RETRIES, pagesOf, type ReadPage } from '@store/paging';
import { collectionUrl, IDS_PER_CALL, toPage } from '@store/resourceRequests';
import type { Send, Source } from '@store/send';
import { Directories } from '../directory';
import { userZone } from '../saveFile';
import { BrokenOff } from '../wording';

export interface ExportRequest {
  source: Source;
  /** Narrows it to these records, all of which have to be there. */
  ids?: readonly string[];
  fields: FieldMap;
  only?: readonly string[];
  /** Without `ids`, a template holds one row as an example. */
  template?: Template;
  format: Format;
}

export interface Progress {
  /** Undefined where only bytes can be counted. */
  rows?: number;
  total: number;
  bytes: number;
}

export interface Exporter {
  send: Send;
  organisation: string | undefined;
  /** Whether the server's own download is whole. A core's stops at 10,000 rows without a word. */
  isDownloadComplete: boolean;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export interface ExportedFile {
  parts: Uint8Array[];
  count: number;
}

const CARRIAGE_RETURN = 13;

/** Selected rows always go by token, as the API's own exports do. So do pasted ids that are too many for an address. */
async function selectionOf({ source: { parameters = {} }, ids }: ExportRequest, send: Send): Promise<Parameters> {
  const resources = ids ?? String(parameters.ids ?? '').split(',');
  const fits = resources.length <= IDS_PER_CALL;
  if (!ids && fits) return parameters;
  const { spm } = await send(operationApi('cacheSelection'), { body: { resources }, isWrite: false });
  return { ...parameters, ids: fits ? resources.join(',') : undefined, spm };
}

function pagesToExport({ resource, parameters }: Source, { send, signal }: Exporter): ReadPage {
  const secrets = SECRET_LISTS[resource];
  if (!secrets) return pagesOf(send, { resource, parameters }, signal);
  return (paging) => {
    const call = { parameters: { ...parameters, ...paging }, retries: PAGE_RETRIES, expectsList: true };
    return send(operationApi(secrets.operation), call, signal).then(toPage);
  };
}

function requireAll({ ids }: ExportRequest, count: number): void {
  if (ids && ids.length !== count) throw new Incomplete(count, ids.length);
}

function linesIn(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(CARRIAGE_RETURN); at >= 0; at = bytes.indexOf(CARRIAGE_RETURN, at + 1)) count += 1;
  return count;
}

/** Fetched, not navigated to: so it shows progress, names a refusal, and saves nothing unless the file is whole. */
async function download(request: ExportRequest, selection: Parameters, exporter: Exporter): Promise<ExportedFile> {
  const { source, format, template, only, ids } = request;
  const { send, organisation, signal, onProgress } = exporter;
  const limit = template && !ids ? 1 : undefined;
  const parameters = { ...selection, format, template, limit, fields: only?.join(','), oid: organisation };
  const secrets = SECRET_LISTS[source.resource];
  const url = secrets
    ? buildUrl(OPERATIONS[secrets.operation].path, parameters)
    : collectionUrl(source.resource, parameters);
  const response = await send(downloadFile, { url, zone: userZone(), signal });
  const reader = response.body?.getReader();
  if (!reader || !response.headers.has(ROW_COUNT_HEADER)) throw new BrokenOff();
  const total = Number(response.headers.get(ROW_COUNT_HEADER));
  requireAll(request, total);
  const parts: Uint8Array[] = [];
  let bytes = 0;
  let lines = 0;
  for (;;) {
    const { value } = await reader.read().catch(() => {
      throw new BrokenOff();
    });
    if (!value) return { parts, count: total };
    parts.push(value);
    bytes += value.length;
    if (format === 'csv') lines += linesIn(value);
    onProgress({ rows: format === 'csv' ? Math.min(lines, total) : undefined, total, bytes });
  }
}

const describedBy = (row: Row = {}): FieldMap =>
  Object.fromEntries(Object.keys(row).map((name) => [name, { type: 'field' }]));

async function assemble(request: ExportRequest, selection: Parameters, exporter: Exporter): Promise<ExportedFile> {
  const { source, format, template, only, ids } = request;
  const { send, signal, onProgress } = exporter;
  const readPage = pagesToExport({ resource: source.resource, parameters: selection }, exporter);
  const sample = await readPage({ offset: 0, limit: 1 });
  const isExample = template && !ids;
  if (format === 'xlsx' && !isExample && sample.count > EXCEL_ROWS)
    throw new FileProblem('excelRows', { max: EXCEL_ROWS });
  // Some of a core's lists describe none of their fields.
  const fields = Object.keys(request.fields).length > 0 ? request.fields : describedBy(sample.results[0]);
  const secrets = SECRET_LISTS[source.resource]?.fields;
  const columns = sheetColumns(source.resource, fields, { only, template, secrets, zone: userZone() });
  const writer = createWriter(format, columns);
  const directories = new Directories(send);
  const parts: Uint8Array[] = [];
  let count = 0;
  let bytes = 0;
  const example = [{ rows: sample.results.slice(0, 1), count: 1 }];
  for await (const page of isExample ? example : eachPage(source.resource, readPage)) {
    for (const [resource, related] of relatedIds(columns, page.rows))
      await directories.of(resource).load(related, signal);
    const rows = page.rows.map((row) => READABLE_ROWS[source.resource]?.(row) ?? row);
    const written = writer.add(rows.map((row) => columns.map((column) => column.read(row, directories.nameOf))));
    parts.push(...written);
    bytes += written.reduce((sum, { length }) => sum + length, 0);
    count += page.rows.length;
    onProgress({ rows: count, total: page.count, bytes });
  }
  requireAll(request, count);
  return { parts: [...parts, ...writer.finish()], count };
}

/** Resolves with the whole file, or rejects. */
export async function exportFile(request: ExportRequest, exporter: Exporter): Promise<ExportedFile> {
  const selection = await selectionOf(request, exporter.send);
  const file = await (exporter.isDownloadComplete ? download : assemble)(request, selection, exporter);
  exporter.signal.throwIfAborted();
  return file;
}
