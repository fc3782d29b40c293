import { createReadStream, readFileSync, statSync } from 'node:fs';
import { text as readText } from 'node:stream/consumers';
import { readSignedDocument } from '../domains/trail/documents';
import { fingerprintOf } from '../domains/trail/signing';
import { causeOf, StartupError } from '../startupError';

/** As opposed to an audit pack, which is an archive or a folder. */
export async function isDocument(file: string): Promise<boolean> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const start = await readText(createReadStream(file, { end: 16 })).catch(() => '');
  return start.trimStart().startsWith('{');
}

/** It needs no data folder and no secret. */
export function verifyDocument(file: string, fingerprint?: string): { text: string; isIntact: boolean } {
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
    const { title, summary = [], created, created_by: author, key } = readSignedDocument(text);
    const signer = fingerprintOf(key);
    const isIntact = fingerprint === undefined || fingerprint === signer;
    const lines = [
      isIntact
        ? `The document is as it was signed: ${title}`
        : `The document FAILS verification: its key is not ${fingerprint}.`,
      ...summary.map((line) => `  ${line}`),
      `Made: ${created} by ${author}`,
      `Signing key: ${signer}`,
      ...(fingerprint
        ? []
        : ["Anybody can sign a document. Compare this key with the server's, or give --fingerprint."]),
    ];
    // A name in it may hold what a terminal would obey.
    return { text: lines.map((line) => line.replace(/\p{C}/gu, '?')).join('\n'), isIntact };
  } catch (error) {
    throw new StartupError(`The document ${file} fails verification: ${causeOf(error)}.`);
  }
}
