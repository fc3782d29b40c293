import { foldName } from '@contract/text/names';
import { sql, type Sql } from '../../storage/sql';
import { allOf, anyOf, type Condition, contains, isIn } from '../queries/conditions';
import type { Context } from '../requests/context';
import { highestRowId } from '../queries/largeTables';
import type { Model } from '../models/model';

/** The index holds every run of three characters, so it knows nothing of shorter texts. */
const RUN = 3;
const SAMPLE_SIZE = 100;

/** From about this share of the rows on, reading them in order beats looking each one up. */
const COMMON_SHARE = 0.2;

/** Runs above this share are dispensed with too, where a part of `TELLING_LENGTH` characters remains. */
const FREQUENT_SHARE = 0.04;
const TELLING_LENGTH = 5;

/** The texts of rows from all over the table. */
function sampleOf(model: Model, columns: readonly string[], context: Context): string[] {
  const highest = highestRowId(model, context);
  const rowIds = Array.from({ length: SAMPLE_SIZE }, (_, index) => Math.ceil((highest * (index + 1)) / SAMPLE_SIZE));
  const texts = sql.join(columns.map((column) => sql.ref(column)));
  return context.services.database
    .all(sql`select concat_ws(char(10), ${texts}) as text from ${sql.ref(model.table)} where ${isIn('rowid', rowIds)}`)
    .map(({ text }) => foldName(String(text)));
}

/**
 * What to ask the index for, if anything. Its time goes into the runs that many rows hold, such as the `user0` of
 * `user01234`, so those are trimmed from both ends.
 */
function tellingPart(text: string, sample: readonly string[]): string | undefined {
  const shareOf = (part: string): number =>
    sample.filter((row) => row.includes(part)).length / Math.max(1, sample.length);
  if (shareOf(text) > COMMON_SHARE) return undefined;
  const characters = Array.from(text);
  const shares = characters.slice(RUN - 1).map((_, start) => shareOf(characters.slice(start, start + RUN).join('')));
  const trimmedTo = (limit: number): string[] => {
    const isRare = shares.map((share) => share <= limit);
    return isRare.includes(true) ? characters.slice(isRare.indexOf(true), isRare.lastIndexOf(true) + RUN) : characters;
  };
  const shortest = trimmedTo(FREQUENT_SHARE);
  const isEnough = shortest.length >= TELLING_LENGTH && shortest !== characters && shareOf(shortest.join('')) === 0;
  return (isEnough ? shortest : trimmedTo(COMMON_SHARE)).join('');
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

function rowsMatching(model: Model, columns: readonly string[], query: string): Sql {
  const index = sql.ref(`${model.table}_text`);
  return sql`select rowid from ${index} where ${index} match ${`{${columns.join(' ')}}: (${query})`}`;
}

/** The ways in which a folded character can be written among those that the index holds. */
const spellingsOf = (character: string): string[] => [
  character,
  character.toUpperCase(),
  ...(character === 'σ' ? ['ς'] : []),
];

function rowsWithPair(model: Model, column: string, pair: string, context: Context): Sql {
  const [first = '', second = ''] = pair;
  const runs = context.services.database.all(
    sql`select term from ${sql.ref(`${model.table}_runs`)} where term > ${pair} and term <= ${`${pair}\u{10ffff}`}`,
  );
  const endings = spellingsOf(first).flatMap((start) => spellingsOf(second).map((end) => start + end));
  const atEnd = sql`select position from ${sql.ref(`${model.table}_endings`)} where ${isIn('ending', endings)}`;
  if (runs.length === 0) return atEnd;
  return sql`${rowsMatching(model, [column], runs.map(({ term }) => quoted(String(term))).join(' OR '))} union all ${atEnd}`;
}

/** Selects rows among which are all that hold the folded text, if an index is worth asking. */
function candidatesFor(model: Model, columns: readonly string[], folded: string, context: Context): Sql | undefined {
  const { length } = Array.from(folded);
  const pairColumn = length === RUN - 1 && columns.join() === model.pairIndex ? model.pairIndex : undefined;
  if (length < RUN && !pairColumn) return undefined;
  const sample = context.remember(`sample/${model.table}/${columns.join()}`, () => sampleOf(model, columns, context));
  const part = tellingPart(folded, sample);
  if (part === undefined) return undefined;
  return pairColumn ? rowsWithPair(model, pairColumn, folded, context) : rowsMatching(model, columns, quoted(part));
}

let scannedTable: string | undefined;

/** Builds a condition that tests the model's rows one by one, for a statement that reads only a few of them. */
export function withoutTextIndex(model: Model, build: () => Condition): Condition {
  scannedTable = model.table;
  try {
    return build();
  } finally {
    scannedTable = undefined;
  }
}

/** Picks the rows that hold a text in any of some columns. A `textIndex` makes that quicker, never different. */
export function containsText(model: Model, columns: readonly string[], text: string, context: Context): Condition {
  const matches = anyOf(columns.map((column) => contains(`${model.table}.${column}`, text)));
  const isIndexed = columns.length > 0 && columns.every((column) => model.textIndex?.includes(column));
  if (!isIndexed || scannedTable === model.table || text.includes('\0')) return matches;
  const indexed = candidatesFor(model, columns, foldName(text), context);
  if (!indexed) return matches;
  const candidates = sql`${indexed} union all select position from ${sql.ref(`${model.table}_unusual`)}
    union all select position from ${sql.ref(`${model.table}_text_queue`)}`;
  return allOf([sql`${sql.ref(`${model.table}.rowid`)} in (${candidates})`, matches]);
}
