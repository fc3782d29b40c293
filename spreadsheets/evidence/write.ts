import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { DateTime } from 'luxon';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { type Form, type Head, headLines, type Seal } from './head';
import { type Ledger, ledgerOf } from './ledger';
import { linesText } from './lines';
import { narrowed } from './scope';
import { lastUsesOf } from './uses';
import { compactTexts } from './writeCompact';
import { COLUMNS, rowTexts, type Size, sizeOfRows } from './writeRows';

const PART_LENGTH = 2 ** 20;

const encoder = new TextEncoder();

const checksumLine = (checksum: string): string => `SHA-256,${checksum}\n`;

function* batched(texts: Iterable<string>): Generator<Uint8Array> {
  let batch = '';
  for (const text of texts) {
    batch += text;
    if (batch.length < PART_LENGTH) continue;
    yield encoder.encode(batch);
    batch = '';
  }
  yield encoder.encode(batch);
}

/** Knows the size of either form before anything is written, and writes it a megabyte at a time. */
export class EvidenceWriter {
  private readonly snapshot: AccessSnapshot;
  private readonly ledger: Ledger;
  private readonly rows: Size;

  constructor(
    whole: AccessSnapshot,
    private readonly about: Pick<Head, 'organisation' | 'zone' | 'scope'>,
  ) {
    this.snapshot = narrowed(whole, about.scope);
    this.ledger = ledgerOf(this.snapshot);
    this.rows = sizeOfRows(this.ledger, lastUsesOf(this.snapshot));
  }

  /** To the byte. */
  sizeOf(form: Form): Size {
    const around = [this.opening(form), this.closing(), checksumLine('0'.repeat(sha256.outputLen * 2))];
    let bytes = encoder.encode(around.join('')).length;
    if (form === 'rows') bytes += this.rows.bytes;
    else for (const part of batched(compactTexts(this.snapshot))) bytes += part.length;
    return { rowCount: this.rows.rowCount, bytes };
  }

  /** The last line holds the SHA-256 of every byte before it. */
  *parts(form: Form): Generator<Uint8Array, Seal> {
    const hash = sha256.create();
    const body = form === 'rows' ? rowTexts(this.ledger, lastUsesOf(this.snapshot)) : compactTexts(this.snapshot);
    for (const texts of [[this.opening(form)], body, [this.closing()]]) {
      for (const part of batched(texts)) {
        hash.update(part);
        yield part;
      }
    }
    const checksum = bytesToHex(hash.digest());
    yield encoder.encode(checksumLine(checksum));
    return { ...this.headOf(form), rowCount: this.rows.rowCount, checksum };
  }

  private headOf(form: Form): Head {
    const time = DateTime.fromMillis(this.snapshot.time, { zone: this.about.zone }).startOf('second');
    return { ...this.about, form, time: time.toISO({ suppressMilliseconds: true }) ?? '' };
  }

  /** Without the byte-order mark Excel reads the file in the system's code page. */
  private opening(form: Form): string {
    return `\uFEFF${linesText(headLines(this.headOf(form)))}${form === 'rows' ? `${COLUMNS}\n` : ''}`;
  }

  private closing(): string {
    return `Rows,${this.rows.rowCount}\n`;
  }
}
