import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { type Head, NotEvidence, readHead, type Seal, TITLE } from '@spreadsheets/evidence/head';
import type { Ledger } from '@spreadsheets/evidence/ledger';
import { type Line, lineReader } from '@spreadsheets/evidence/lines';
import { CompactReader } from './readCompact';
import { RowReader } from './readRows';

const PIECE_BYTES = 2 ** 20;

/** Longer than the title, and than the two closing lines. */
const EDGE_BYTES = 128;
const CLOSING = /(?<=\n)Rows,(\d+)\n(SHA-256,([\da-f]{64})\s*)$/;

/** Roughly how much of the time goes into the checksum. */
const CHECKING_SHARE = 0.3;

export type Evidence = { seal: Seal } & ({ snapshot: AccessSnapshot } | { ledger: Ledger });

async function* piecesOf(file: Blob, end: number, size: number): AsyncGenerator<{ bytes: Uint8Array; share: number }> {
  for (let start = 0; start < end; start += size) {
    const bytes = new Uint8Array(await file.slice(start, Math.min(start + size, end)).arrayBuffer());
    yield { bytes, share: (start + bytes.length) / end };
  }
}

/**
 * Reads a file of any size a piece at a time, and yields the share that is done. Throws `NotEvidence` for another kind
 * of file, and for one that no longer matches its checksum.
 */
export async function* readEvidence(file: Blob, pieceBytes = PIECE_BYTES): AsyncGenerator<number, Evidence> {
  const start = await file.slice(0, EDGE_BYTES).text();
  if (!start.replace(/^\uFEFF?"?/, '').startsWith(TITLE)) throw new NotEvidence('foreign');
  const [closing, stated, lastLine = '', checksum] = CLOSING.exec(await file.slice(-EDGE_BYTES).text()) ?? [];
  if (!closing || !checksum) throw new NotEvidence('altered');

  // First, so that nothing is made of an altered file.
  const hash = sha256.create();
  for await (const { bytes, share } of piecesOf(file, file.size - lastLine.length, pieceBytes)) {
    hash.update(bytes);
    yield share * CHECKING_SHARE;
  }
  if (bytesToHex(hash.digest()) !== checksum) throw new NotEvidence('altered');

  const linesIn = lineReader();
  const rows = new RowReader();
  const tables = new CompactReader();
  const opening: Line[] = [];
  let head: Head | undefined;
  let isPastHeadings = false;
  for await (const { bytes, share } of piecesOf(file, file.size - closing.length, pieceBytes)) {
    for (const line of linesIn(bytes)) {
      if (!head) {
        opening.push(line);
        head = readHead(opening);
      } else if (head.form === 'compact') tables.add(line);
      else if (isPastHeadings) rows.add(line);
      else isPastHeadings = true;
    }
    yield CHECKING_SHARE + share * (1 - CHECKING_SHARE);
  }
  if (!head) throw new NotEvidence('foreign');
  const seal = { ...head, rowCount: Number(stated), checksum };
  if (head.form === 'compact') return { seal, snapshot: tables.finish() };
  if (rows.rowCount !== seal.rowCount) throw new NotEvidence('altered');
  return { seal, ledger: rows.finish() };
}
