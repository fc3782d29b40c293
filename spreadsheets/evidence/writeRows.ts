import { sortedByName } from '@contract/text/names';
import type { Ledger, ListedPerson, ListedTarget, Terms } from './ledger';
import { cellsText } from './lines';

export const COLUMNS =
  'username,name,kind,target,address,system_user,actions,ends,approval,rules,user_id,target_id,system_user_id';

/** A line is the words of a person, a target and some terms, and then their three ids. Each is escaped once. */
interface Piece {
  words: string;
  id: string;
  /** With the separator that follows each of the two. */
  bytes: number;
}

const encoder = new TextEncoder();

function pieceOf(cells: readonly string[], id: string): Piece {
  const piece = { words: cellsText(cells), id: cellsText([id]) };
  return { ...piece, bytes: encoder.encode(`${piece.words},${piece.id},`).length };
}

const pieceOfPerson = ({ username, name, id }: ListedPerson): Piece => pieceOf([username, name], id);
const pieceOfTarget = ({ kind, name, address, id }: ListedTarget): Piece => pieceOf([kind, name, address], id);

const piecesOfTerms = new WeakMap<Terms, Piece>();

function pieceOfTerms(terms: Terms): Piece {
  const { systemUser, actions, ends, approval, rules, systemUserId } = terms;
  const piece = piecesOfTerms.get(terms) ?? pieceOf([systemUser, actions, ends, approval, rules], systemUserId);
  piecesOfTerms.set(terms, piece);
  return piece;
}

export interface Size {
  rowCount: number;
  bytes: number;
}

const totalBytes = (pieces: readonly Piece[]): number => pieces.reduce((sum, { bytes }) => sum + bytes, 0);

/** Exactly what `rowTexts` gives, by multiplying. */
export function sizeOfRows(ledger: Ledger): Size {
  const classBytes = ledger.classes.map((targets) => totalBytes(targets.map(pieceOfTarget)));
  const size = { rowCount: 0, bytes: 0 };
  for (const person of ledger.people) {
    const personBytes = pieceOfPerson(person).bytes;
    for (const { classes, terms } of ledger.entriesOf(person.id)) {
      let targetCount = 0;
      let targetBytes = 0;
      for (const place of classes) {
        targetCount += ledger.classes[place]?.length ?? 0;
        targetBytes += classBytes[place] ?? 0;
      }
      size.rowCount += targetCount * terms.length;
      size.bytes += (personBytes * targetCount + targetBytes) * terms.length;
      size.bytes += totalBytes(terms.map(pieceOfTerms)) * targetCount;
    }
  }
  return size;
}

/** Each row as a line, by the person's name and then the target's. It holds one person's targets at a time. */
export function* rowTexts(ledger: Ledger): Generator<string> {
  const placed = ledger.classes.flatMap((targets, place) => targets.map((target) => ({ target, place })));
  const sorted = sortedByName(placed, ({ target }) => target.name).map(({ target, place }) => ({
    place,
    piece: pieceOfTarget(target),
  }));
  const ranksByClass = ledger.classes.map((): number[] => []);
  for (const [rank, { place }] of sorted.entries()) ranksByClass[place]?.push(rank);
  for (const person of sortedByName(ledger.people, ({ name }) => name)) {
    const who = pieceOfPerson(person);
    const termsByClass = new Map<number, Piece[]>();
    for (const { classes, terms } of ledger.entriesOf(person.id)) {
      const pieces = terms.map(pieceOfTerms);
      for (const place of classes) termsByClass.set(place, pieces);
    }
    const ranks = Int32Array.from([...termsByClass.keys()].flatMap((place) => ranksByClass[place] ?? []));
    for (const rank of ranks.sort()) {
      const target = sorted[rank];
      if (!target) continue;
      const { piece: what, place } = target;
      for (const how of termsByClass.get(place) ?? [])
        yield `${who.words},${what.words},${how.words},${who.id},${what.id},${how.id}\n`;
    }
  }
}
