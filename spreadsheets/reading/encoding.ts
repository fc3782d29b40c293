import { analyse } from 'chardet';
import { FileProblem } from '../problems';

/** The library's confidence when it has no doubt, and the least that it gives to well-formed UTF-8. */
const CERTAIN = 100;
const WELL_FORMED = 80;

export interface Detection {
  encoding: string;
  /** The library is unsure, as it is of a file with little but ASCII in it. */
  isEncodingGuessed?: boolean;
}

export function detectEncoding(bytes: Uint8Array): Detection {
  const matches = analyse(bytes);
  // English prose with one accent ranks higher as Latin-1, though it is well-formed UTF-8.
  const match = matches.find(({ name, confidence }) => name === 'UTF-8' && confidence >= WELL_FORMED) ?? matches[0];
  if (!match) throw new FileProblem('notText');
  return { encoding: match.name === 'ASCII' ? 'utf-8' : match.name, isEncodingGuessed: match.confidence < CERTAIN };
}

/** The encoding comes back under its standard name. */
export function decode(bytes: Uint8Array, encoding: string): { text: string; encoding: string } {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // In one step, Node 20 would read Windows-1252 as Latin-1, and lose the euro sign and the curly quotes.
    return { text: decoder.decode(bytes, { stream: true }) + decoder.decode(), encoding: decoder.encoding };
  } catch (error) {
    const isUnknown = (error as Error).name === 'RangeError';
    throw new FileProblem(isUnknown ? 'unknownEncoding' : 'encoding', { encoding: encoding.toUpperCase() });
  }
}
