import { compareNames } from '@contract/text/names';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { DateTime } from 'luxon';
import Papa from 'papaparse';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { accessEntriesOf } from '@contract/access/paths';
import { singleActionsOf } from '@contract/access/grants';

// A CSV file in three parts: four lines about it, the rows, and two closing lines. The last line holds the SHA-256 of
// every byte before it. Its words stay English whatever the console speaks, so that any two files can be compared.

const TITLE = 'Gatehouse access evidence';
const VERSION = '1';
const HEAD_LINES = 5;
const ROWS_AT_ONCE = 5000;

export const COLUMNS = [
  'username',
  'name',
  'kind',
  'target',
  'address',
  'system_user',
  'actions',
  'ends',
  'approval',
  'rules',
  'user_id',
  'target_id',
  'system_user_id',
] as const;

export type EvidenceRow = Record<(typeof COLUMNS)[number], string>;

export interface Seal {
  organisation: { id: string; name: string };
  /** ISO 8601, with the zone's offset. */
  time: string;
  zone: string;
  rowCount: number;
  checksum: string;
}

export interface Evidence extends Seal {
  rows: EvidenceRow[];
}

export class NotEvidence extends Error {
  constructor(readonly fault: 'foreign' | 'altered') {
    super(fault);
  }
}

/** With an apostrophe among them, so that taking one off again is never wrong. */
const FORMULA_START = /^['=+\-@\t\r]/;

function* rowsOf(snapshot: AccessSnapshot): Generator<string[]> {
  for (const { person, target, logins } of accessEntriesOf(snapshot)) {
    for (const { systemUser, actions, ends, approval, approvalsByName, grants } of logins) {
      const held = approvalsByName.map(({ name, systemUsernames }) => `${name} (${systemUsernames.join(' ')})`);
      const rules = grants.map(({ name }) => name).sort(compareNames);
      yield [
        person.username,
        person.name,
        target.kind,
        target.name,
        target.address,
        systemUser.name,
        singleActionsOf(actions).join(' '),
        // To the second, which is all that a core tells.
        new Date(ends).toISOString().replace(/\.\d+Z$/, 'Z'),
        approval?.name ?? held.join(' | '),
        rules.join(' | '),
        person.id,
        target.id,
        systemUser.id,
      ];
    }
  }
}

/** `pause` is awaited between batches of rows. It lets the page show progress, and throws to call the work off. */
export async function writeEvidence(
  snapshot: AccessSnapshot,
  { organisation, zone }: Pick<Seal, 'organisation' | 'zone'>,
  pause: (rowCount: number) => Promise<void>,
): Promise<{ seal: Seal; parts: Uint8Array[] }> {
  const hash = sha256.create();
  const encoder = new TextEncoder();
  const parts = [] as Uint8Array[];
  // Excel splits at semicolons in some regions, where an unquoted one could start a cell with a formula.
  const options = { newline: '\n', escapeFormulae: FORMULA_START, quotes: (cell: string) => /[;\t]/.test(cell) };
  const write = (lines: readonly (readonly string[])[], prefix = ''): void => {
    if (lines.length === 0) return;
    const bytes = encoder.encode(`${prefix}${Papa.unparse(lines as string[][], options)}\n`);
    parts.push(bytes);
    hash.update(bytes);
  };
  const time =
    DateTime.fromMillis(snapshot.time, { zone }).startOf('second').toISO({ suppressMilliseconds: true }) ?? '';
  const head = [
    [TITLE, VERSION],
    ['Organisation', organisation.name, organisation.id],
    ['Time', time],
    ['Zone', zone],
  ];
  // Without the byte-order mark Excel reads the file in the system's code page.
  write([...head, COLUMNS], '\uFEFF');
  const batch: string[][] = [];
  let rowCount = 0;
  for (const row of rowsOf(snapshot)) {
    rowCount += 1;
    if (batch.push(row) < ROWS_AT_ONCE) continue;
    write(batch.splice(0));
    await pause(rowCount);
  }
  write([...batch, ['Rows', String(rowCount)]]);
  const checksum = bytesToHex(hash.digest());
  parts.push(encoder.encode(`SHA-256,${checksum}\n`));
  return { parts, seal: { organisation, time, zone, rowCount, checksum } };
}

/** Throws `NotEvidence` for another kind of file, and for one that no longer matches its checksum. */
export function readEvidence(bytes: Uint8Array): Evidence {
  const decoder = new TextDecoder();
  if (!decoder.decode(bytes.subarray(0, 64)).replace(/^"/, '').startsWith(TITLE)) throw new NotEvidence('foreign');
  const sealed = bytes.subarray(0, bytes.lastIndexOf(10, -2) + 1);
  const checksum = bytesToHex(sha256(sealed));
  if (decoder.decode(bytes.subarray(sealed.length)).trim() !== `SHA-256,${checksum}`) throw new NotEvidence('altered');
  const { data: lines } = Papa.parse<string[]>(decoder.decode(sealed), {
    delimiter: ',',
    newline: '\n',
    skipEmptyLines: true,
    transform: (cell) => cell.replace(/^'/, ''),
  });
  const [[, version] = [], [, name = '', id = ''] = [], [, time = ''] = [], [, zone = ''] = []] = lines;
  if (version !== VERSION) throw new NotEvidence('foreign');
  const rows = lines
    .slice(HEAD_LINES, -1)
    .map((cells) => Object.fromEntries(COLUMNS.map((column, index) => [column, cells[index] ?? ''])) as EvidenceRow);
  if (lines.at(-1)?.[1] !== String(rows.length)) throw new NotEvidence('altered');
  return { organisation: { id, name }, time, zone, rowCount: rows.length, checksum, rows };
}

const COMPARED = ['actions', 'ends', 'approval', 'rules'] as const;

export interface Difference {
  change: 'added' | 'removed' | 'changed';
  row: EvidenceRow;
  /** For a changed row, what it was. */
  was: { column: (typeof COMPARED)[number]; value: string }[];
}

/** Rows are matched by ids, so a rename is no change of access. */
export function compareEvidence(earlier: Evidence, later: Evidence): Difference[] {
  const keyOf = (row: EvidenceRow): string => `${row.user_id} ${row.target_id} ${row.system_user_id}`;
  const remaining = new Map(earlier.rows.map((row) => [keyOf(row), row]));
  const differences = later.rows.flatMap((row): Difference[] => {
    const old = remaining.get(keyOf(row));
    remaining.delete(keyOf(row));
    if (!old) return [{ change: 'added', row, was: [] }];
    const was = COMPARED.filter((column) => old[column] !== row[column]).map((column) => ({
      column,
      value: old[column],
    }));
    return was.length > 0 ? [{ change: 'changed', row, was }] : [];
  });
  return [...differences, ...[...remaining.values()].map((row): Difference => ({ change: 'removed', row, was: [] }))];
}
