import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { addTo } from '@contract/access/coverage';
import { NotEvidence } from '@spreadsheets/evidence/head';
import type { Entry, Ledger, ListedPerson, ListedTarget, Terms } from '@spreadsheets/evidence/ledger';
import type { Line } from '@spreadsheets/evidence/lines';

/** A cell is a view of the text that it was cut from, so keeping it would keep the whole file. */
const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

const isSame = (left: Terms, right: Terms): boolean =>
  left.rules === right.rules &&
  left.ends === right.ends &&
  left.actions === right.actions &&
  left.approval === right.approval &&
  left.systemUserId === right.systemUserId;

/**
 * Folds rows into a ledger as they are read. People who are granted alike have the same lists of targets, and each list
 * is kept once, so what stays in memory is far less than the rows.
 */
export class RowReader {
  rowCount = 0;
  private readonly people: ListedPerson[] = [];
  private readonly entries = new Map<string, Entry[]>();
  /** Nothing says which targets are alike, so each is a class. */
  private readonly classes: [ListedTarget][] = [];
  private readonly places = new Map<string, number>();
  private readonly lists = new Map<string, Int32Array>();
  /** Those of the person whose rows are being read, and by target the places of theirs among them. */
  private terms: Terms[] = [];
  private readonly termsByText = new Map<string, number>();
  private readonly termsByTarget = new Map<number, number[]>();
  private lastPlace = 0;

  add(line: Line): void {
    const [username = '', name = '', kind = '', target = '', address = ''] = line;
    const [systemUser = '', actions = '', ends = '', approval = '', rules = ''] = line.slice(5);
    const [userId = '', targetId = '', systemUserId = ''] = line.slice(10);
    if (userId !== this.people.at(-1)?.id) {
      this.closePerson();
      // An export keeps each person's rows together.
      if (this.entries.has(userId)) throw new NotEvidence('altered');
      this.people.push(copyOf({ id: userId, name, username }));
    }
    let place = this.places.get(targetId);
    if (place === undefined) {
      const listed = copyOf({ id: targetId, kind, name: target, address });
      place = this.classes.push([listed]) - 1;
      this.places.set(listed.id, place);
    }
    addTo(this.termsByTarget, place, this.placeOf({ systemUser, systemUserId, actions, ends, approval, rules }));
    this.rowCount += 1;
  }

  finish(): Ledger {
    this.closePerson();
    const { people, classes, entries } = this;
    return { people, classes, entriesOf: (personId) => entries.get(personId) ?? [] };
  }

  private placeOf(terms: Terms): number {
    const last = this.terms[this.lastPlace];
    if (last && isSame(last, terms)) return this.lastPlace;
    const text = JSON.stringify(terms);
    this.lastPlace = this.termsByText.get(text) ?? this.terms.push(JSON.parse(text) as Terms) - 1;
    this.termsByText.set(text, this.lastPlace);
    return this.lastPlace;
  }

  private closePerson(): void {
    const person = this.people.at(-1);
    if (!person) return;
    const targetsByTerms = new Map<string, number[]>();
    for (const [target, places] of this.termsByTarget) addTo(targetsByTerms, places.join(), target);
    const entries = [...targetsByTerms].map(([places, targets]) => ({
      classes: this.shared(Int32Array.from(targets)),
      terms: places.split(',').flatMap((place) => this.terms[Number(place)] ?? []),
    }));
    this.entries.set(person.id, entries);
    this.terms = [];
    this.termsByText.clear();
    this.termsByTarget.clear();
  }

  private shared(list: Int32Array): Int32Array {
    const digest = bytesToHex(sha256(new Uint8Array(list.buffer)));
    const known = this.lists.get(digest) ?? list;
    this.lists.set(digest, known);
    return known;
  }
}
