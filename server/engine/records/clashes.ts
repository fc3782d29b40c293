// Quick looks before the full check for duplicates, which would take a sixth of a bulk write's time. Each `model` owns its table.
import { foldName, sortingText } from '@contract/text/names';
import type { Database } from '../../storage/database';
import { Sql } from '../../storage/sql';
import { hasKey } from '../indexes/nameKeys';
import type { Model } from '../models/model';
import type { AnyRecord } from '../models/tables';

export const holdsId = (database: Database, { table }: Model, id: string): boolean =>
  database.all(new Sql(`select 1 from "${table}" where id = ?`, [id])).length > 0;

/** False where no row's names even sort like the record's, and so none can be the same. */
export function mayShareName(database: Database, model: Model, names: readonly string[], record: AnyRecord): boolean {
  const [name = ''] = names;
  const value = record[name];
  if (names.length > 1 || !hasKey(model, name) || typeof value !== 'string') return true;
  const start = sortingText(value);
  const inOrganisation = model.scope === 'org';
  const query = new Sql(
    `select 1 from "${model.table}" where ${inOrganisation ? 'org_id = ? and ' : ''}${name}_key between ? and ? limit 1`,
    [...(inOrganisation ? [record.org_id] : []), `${start}\x01`, `${start}\x02`],
  );
  return database.all(query).length > 0;
}

/** The ids and unique names of one bulk write's new records, which the table may not hold yet. */
export class LateRecords {
  private readonly taken: { names: readonly string[]; values: Set<string> }[];

  constructor({ unique = [] }: Model) {
    this.taken = [['id'], ...unique].map((names) => ({ names, values: new Set() }));
  }

  /** The fields in which the record is the same as one of them. */
  clashesOf(record: AnyRecord): string[] {
    const clashes = this.taken.filter(({ names, values }) => values.has(foldedValue(record, names)));
    return clashes.map(({ names }) => names.at(-1) ?? 'id');
  }

  add(record: AnyRecord): void {
    for (const { names, values } of this.taken) values.add(foldedValue(record, names));
  }
}

/** No text that is stored holds a NUL. */
const foldedValue = (record: AnyRecord, names: readonly string[]): string =>
  names.map((name) => foldName(String(record[name]))).join('\0');
