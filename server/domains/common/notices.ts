import type { Context } from '../../engine/requests/context';

export type Fact = readonly [label: string, value: string];

/** All of it is plain text, so anybody's words may go in. */
export interface Notice {
  subject: string;
  facts?: readonly Fact[];
  /** A page of the console, as a path below its base. */
  link?: { path: string; text: string };
}

/** Called with a context that speaks the language to write in. */
export type Wording = (context: Context) => Notice;
