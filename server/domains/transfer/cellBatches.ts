import type { ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { type Cell, relatedIds, type SheetColumn } from '@spreadsheets/columns';
import { cellName } from '@spreadsheets/names';
import { type Condition } from '../../engine/queries/conditions';
import { Context } from '../../engine/requests/context';
import { exposes, type Model } from '../../engine/models/model';
import { presenter } from '../../engine/records/output';
import { columnsOf, decodeRecords, type RowValues } from '../../engine/records/records';
import type { Slice } from '../../engine/records/recordReader';
import type { TableName } from '../../engine/models/tables';
import type { StoredRow } from '../../storage/database';
import { sql } from '../../storage/sql';
import { allReferenced } from '../common/beyondScope';

/** So few that most are gone by the next collection of garbage. Other requests have their turn between two. */
const BATCH_SIZE = 100;

/** A list this short, or a template, is read at once, and takes none of the few connections that long ones have. */
const SHORT_LIST = 250;

const MOST_NAMES = 50_000;

/** The names of related records. It forgets them all when it is full, so that memory stays bounded. */
class RelatedNames {
  private readonly known = new Map<ResourceName, Map<string, string>>();

  load(wanted: readonly [ResourceName, string[]][], context: Context): void {
    if ([...this.known.values()].some(({ size }) => size > MOST_NAMES)) this.known.clear();
    for (const [resource, ids] of wanted) {
      const names = this.known.get(resource) ?? new Map<string, string>();
      this.known.set(resource, names);
      const missing = ids.filter((id) => !names.has(id));
      if (missing.length === 0) continue;
      const model = context.modelOf(resource as TableName);
      for (const record of allReferenced(context, model, missing))
        names.set(record.id, cellName(resource, record as Row));
    }
  }

  readonly nameOf = (resource: ResourceName, id: string): string => this.known.get(resource)?.get(id) ?? id;
}

const unpack = ({ packed }: StoredRow): RowValues => JSON.parse(String(packed)) as RowValues;

/** The cells of the `count` matching rows, from one view of the table, a batch at a time. */
export async function* cellBatches(
  model: Model,
  context: Context,
  condition: Condition,
  { order = model.order ?? 'id', limit = -1, offset = 0 }: Slice,
  columns: readonly SheetColumn[],
  count: number,
): AsyncGenerator<Cell[][]> {
  const records = context.recordsOf(model);
  // A whole row as one text. The driver takes several times as long to hand over its values one by one.
  const selection = sql`json_array(${columnsOf(model, context)}) as packed`;
  const query = sql`select ${selection} ${records.from(condition)} order by ${records.orderBy(order)} limit ${limit} offset ${offset}`;
  const expose = columns.flatMap(({ needs }) => needs).filter((name) => exposes(model, name));
  const narrowed = { ...model, expose, mini: undefined };
  const names = new RelatedNames();
  const batches =
    count <= SHORT_LIST ? [context.services.database.all(query)] : context.services.readers.batches(query, BATCH_SIZE);
  for await (const stored of batches) {
    // A context remembers each record that it has looked up, so every batch gets a new one.
    const fresh = new Context(context.services, context.request, context);
    const rows = decodeRecords(model, stored.map(unpack), fresh).map(presenter(narrowed, fresh));
    names.load(relatedIds(columns, rows), fresh);
    yield rows.map((row) => columns.map((column) => column.read(row, names.nameOf)));
  }
}
