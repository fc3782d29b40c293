import type { DateTime } from 'luxon';
import type { Candidate, Found } from '@kit/commands/question';
import type { Run } from './atoms';
import type { TypedTime } from './times';

/** Something that a verb can be told. */
export interface Slot {
  takes: 'record' | 'end' | 'period';
  /** Slots of one kind are filled in their order, unless a marker says otherwise. */
  kind?: string;
  /** Keys of the words that announce it, such as `user`, `host` or `as`. */
  markers: ReadonlySet<string>;
  isMany?: boolean;
  /** Its records are looked up among those of the first slot's. */
  followsFirst?: boolean;
}

/** An action or a command, as a sentence sees it. */
export interface Verb {
  /** Tells it from every other. */
  key: string;
  /** Verbs that share this do the same to the same records. */
  id: string;
  names: readonly string[];
  slots: readonly Slot[];
  /** What it works on: the record in its first slot, the ticked or shown rows, its own arguments, or one record's page. */
  reach: 'record' | 'rows' | 'own' | 'page';
  /** A record's name alone is enough to offer it. */
  isImplied?: boolean;
}

/** Some words of the line, and what they were read as. */
export interface Fill extends Run {
  slot: number;
  record?: Candidate;
  time?: TypedTime;
  /** What would have to be typed, where the words are only its start. */
  completion?: string;
}

/** What the line is read against. */
export interface World {
  now: DateTime;
  /** Keys of the words that say nothing. */
  fillers: ReadonlySet<string>;
  /** Undefined until the server has answered. */
  lookUp(slot: Slot, text: string, first?: Candidate): (Found & { hasFailed?: boolean }) | undefined;
}

export interface Lookup {
  slot: Slot;
  text: string;
  first?: Candidate;
}
