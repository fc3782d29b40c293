import { sortedByName } from '@contract/text/names';
import { type Ledger, type ListedPerson, type ListedTarget, type Terms, toTheSecond } from './ledger';
import { cellsText } from './lines';
import type { LastUses } from './uses';

export const COLUMNS =
  'username,name,kind,target,address,system_user,actions,ends,approval,rules,user_id,target_id,system_user_id,mfa,last_used';

const TIME_BYTES = toTheSecond(0).length;

/** A line is the words of a person, a target and some terms, their three ids, and then MFA and last use. Each is escaped once. */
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
export function sizeOfRows(ledger: Ledger, uses: LastUses): Size {
  const classBytes = ledger.classes.map((targets) => totalBytes(targets.map(pieceOfTarget)));
  const places = new Map(ledger.classes.flatMap((targets, place) => targets.map(({ id }) => [id, place] as const)));
  const size = { rowCount: 0, bytes: 0 };
  for (const person of ledger.people) {
    const personBytes = pieceOfPerson(person).bytes + `${person.mfa ?? ''},,`.length;
    const usedByClass = new Map<number | undefined, number>();
    for (const id of uses.get(person.id)?.keys() ?? [])
      usedByClass.set(places.get(id), (usedByClass.get(places.get(id)) ?? 0) + 1);
    for (const { classes, terms } of ledger.entriesOf(person.id)) {
      let targetCount = 0;
      let targetBytes = 0;
      for (const place of classes) {
        targetCount += ledger.classes[place]?.length ?? 0;
        targetBytes += (classBytes[place] ?? 0) + (usedByClass.get(place) ?? 0) * TIME_BYTES;
      }
      size.rowCount += targetCount * terms.length;
      size.bytes += (personBytes * targetCount + targetBytes) * terms.length;
      size.bytes += totalBytes(terms.map(pieceOfTerms)) * targetCount;
    }
  }
  return size;
}

/** Each row as a line, by the person's name and then the target's. It holds one person's targets at a time. */
export function* rowTexts(ledger: Ledger, uses: LastUses): Generator<string> {
  const placed = ledger.classes.flatMap((targets, place) => targets.map((target) => ({ target, place })));
  const sorted = sortedByName(placed, ({ target }) => target.name).map(({ target, place }) => ({
    place,
    id: target.id,
    piece: pieceOfTarget(target),
  }));
  const ranksByClass = ledger.classes.map((): number[] => []);
  for (const [rank, { place }] of sorted.entries()) ranksByClass[place]?.push(rank);
  for (const person of sortedByName(ledger.people, ({ name }) => name)) {
    const who = pieceOfPerson(person);
    const used = uses.get(person.id);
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
      const time = used?.get(target.id);
      const state = `${person.mfa ?? ''},${time === undefined ? '' : toTheSecond(time)}`;
      for (const how of termsByClass.get(place) ?? [])
        yield `${who.words},${what.words},${how.words},${who.id},${what.id},${how.id},${state}\n`;
    }
  }
}
