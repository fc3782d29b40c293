import { OPERATIONS } from '@contract/endpoints';
import { buildUrl, HEADERS, type Parameters } from '@contract/api/http';
import type { Json, Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { relatedIds, sheetColumns, type Template } from '@spreadsheets/columns';
import { EXCEL_ROWS, type Format, ROW_COUNT_HEADER } from '@spreadsheets/limits';
import { FileProblem } from '@spreadsheets/problems';
import { READABLE_ROWS, SECRET_LISTS } from '@spreadsheets/sheets';
import { createWriter } from '@spreadsheets/writing';
import type { Source } from '@store/client';
import { eachPage, Incomplete, readPage } from '@store/paging';
import { fail } from '@store/requests';
import { cacheSelection, collectionUrl, type Send, withShortSelection } from '@store/resourceRequests';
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

type UrlFor = (more: Parameters) => string;

const CARRIAGE_RETURN = 13;

async function addressOf({ source: { resource, parameters = {} }, ids }: ExportRequest, send: Send): Promise<UrlFor> {
  const own = { ...(await withShortSelection(ids ? { ...parameters, ids: ids.join(',') } : parameters, send)) };
  // Selected rows always go by token, as the API's own exports do.
  if (ids) own.spm ??= await cacheSelection(ids, send);
  const secrets = SECRET_LISTS[resource];
  return (more) =>
    secrets
      ? buildUrl(OPERATIONS[secrets.operation].path, { ...own, ...more })
      : collectionUrl(resource, { ...own, ...more });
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
async function download(request: ExportRequest, urlFor: UrlFor, exporter: Exporter): Promise<ExportedFile> {
  const { format, template, only, ids } = request;
  const { organisation, signal, onProgress } = exporter;
  const limit = template && !ids ? 1 : undefined;
  const url = urlFor({ format, template, limit, fields: only?.join(','), oid: organisation });
  const headers = { [HEADERS.zone]: userZone() };
  const response = await fetch(new URL(url, window.location.origin), { headers, signal }).catch(() =>
    fail({ status: 'network' }),
  );
  if (!response.ok) {
    const body = (await response.json().catch(() => undefined)) as Json | undefined;
    fail({ status: response.status, body });
  }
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

async function assemble(request: ExportRequest, urlFor: UrlFor, exporter: Exporter): Promise<ExportedFile> {
  const { source, format, template, only, ids } = request;
  const { send, signal, onProgress } = exporter;
  const sample = await readPage(send, urlFor({ offset: 0, limit: 1 }), signal);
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
  for await (const page of isExample ? example : eachPage(send, source.resource, urlFor, signal)) {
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
  const urlFor = await addressOf(request, exporter.send);
  const file = await (exporter.isDownloadComplete ? download : assemble)(request, urlFor, exporter);
  exporter.signal.throwIfAborted();
  return file;
}
