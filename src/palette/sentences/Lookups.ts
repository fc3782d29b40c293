import { foldName } from '@contract/text/names';
import type { Candidate, Found, Question } from '@kit/commands/question';

type Outcome = Found & { hasFailed?: boolean };

export interface Asked {
  question: Question;
  text: string;
  first?: Candidate;
}

/**
 * What the server has said about words while the palette is open. Answers are kept by their word, so their order of
 * arrival means nothing. One that lists every match also answers each longer word, which then costs no request.
 */
export class Lookups {
  /** The cause of the last failure. */
  error: unknown;
  /** Null while the answer is on its way. */
  private readonly outcomes = new Map<unknown, Map<string, Map<string, Outcome | null>>>();

  constructor(private readonly find: (asked: Asked) => Promise<Found>) {}

  private shelfFor({ question: { find, picker, findBy = 'search' }, first }: Asked): Map<string, Outcome | null> {
    const shelves = this.outcomes.get(find) ?? new Map<string, Map<string, Outcome | null>>();
    const key = JSON.stringify([picker?.source, picker?.label !== undefined, findBy, first?.value]);
    const shelf = shelves.get(key) ?? new Map<string, Outcome | null>();
    this.outcomes.set(find, shelves.set(key, shelf));
    return shelf;
  }

  known(asked: Asked): Outcome | undefined {
    const shelf = this.shelfFor(asked);
    const text = foldName(asked.text);
    const isWider = ([word, outcome]: [string, Outcome | null]): boolean =>
      outcome !== null && outcome.isAll && !outcome.hasFailed && text.includes(word);
    return [...shelf].find(isWider)?.[1] ?? shelf.get(text) ?? undefined;
  }

  /** Resolves true once it is known or has failed, and false at once if it was asked before. */
  async ask(asked: Asked): Promise<boolean> {
    const shelf = this.shelfFor(asked);
    const text = foldName(asked.text);
    if (shelf.has(text)) return false;
    shelf.set(text, null);
    try {
      shelf.set(text, await this.find(asked));
    } catch (error) {
      this.error = error;
      shelf.set(text, { candidates: [], isAll: true, hasFailed: true });
    }
    return true;
  }
}
