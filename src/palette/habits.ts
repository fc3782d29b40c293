import { isList, isObject } from '@contract/api/json';
import { readStoredJson, writeStored } from '@store/browser/storage';

const HALF_LIFE = 7 * 24 * 3600 * 1000;
const MOST_REMEMBERED = 100;

type Use = [weight: number, time: number];

/** Which commands one user runs, each as a count of uses that halves every week. Records are never noted. */
export class Habits {
  private readonly key: string;
  private readonly uses = new Map<string, Use>();

  constructor(
    user: string,
    private readonly now = Date.now(),
  ) {
    this.key = `paletteHabits_${user}`;
    const stored = readStoredJson('localStorage', this.key);
    for (const [id, use] of Object.entries(isObject(stored) ? stored : {})) {
      if (isList(use) && typeof use[0] === 'number' && typeof use[1] === 'number') this.uses.set(id, [use[0], use[1]]);
    }
  }

  private weightOf(id: string): number {
    const [weight, time] = this.uses.get(id) ?? [0, this.now];
    return weight * 0.5 ** (Math.max(0, this.now - time) / HALF_LIFE);
  }

  readonly strengthOf = (id: string): number => this.weightOf(id) / (this.weightOf(id) + 2);

  /** Strongest first. */
  get favourites(): string[] {
    return [...this.uses.keys()].sort((left, right) => this.weightOf(right) - this.weightOf(left));
  }

  note(id: string): void {
    this.uses.set(id, [this.weightOf(id) + 1, this.now]);
    const kept = this.favourites.slice(0, MOST_REMEMBERED).map((each) => [each, this.uses.get(each)]);
    writeStored('localStorage', this.key, JSON.stringify(Object.fromEntries(kept)));
  }
}
