import { GRANT_ACTION_FLAGS } from './grants';
import { Coverage } from './coverage';
import type { AccessSnapshot, Grant, Person } from './snapshot';
import { stateOf } from './verdict';

const DAY = 24 * 60 * 60 * 1000;

export const SOON_DAYS = 30;
export const ENDLESS_YEARS = 5;

export const isEndless = ({ ends }: { ends: number }, time: number): boolean => ends > time + ENDLESS_YEARS * 365 * DAY;
export const UNUSED_DAYS = 90;

/** Each person has worked on their target within the last `UNUSED_DAYS`. */
export type Usage = {
  pairs: readonly { user: string; target: string }[];
  /** Use before this time may have gone unseen. */
  knownSince: number;
};

/** Nothing can be called unused until use is known for the whole period. */
export const coversPeriod = ({ knownSince }: Usage, time: number): boolean => knownSince <= time - UNUSED_DAYS * DAY;

export type Lack = 'people' | 'targets' | 'systemUsers' | 'connect';

export interface GrantSummary {
  grant: Grant;
  /** Those who can sign in. */
  people: Person[];
  /** The active ones that a system user of the rule can open. */
  targetCount: number;
  /** Why it lets nobody in. */
  lacks: Lack[];
}

export interface Findings {
  endingSoon: GrantSummary[];
  endless: GrantSummary[];
  pointless: GrantSummary[];
  unused: { person: Person; summary: GrantSummary }[];
}

function summarise(grant: Grant, coverage: Coverage, { time, systemUsers }: AccessSnapshot): GrantSummary {
  const people = coverage.peopleOf(grant).filter(({ isActive, expires }) => isActive && expires > time);
  const targets = coverage.targetsOf(grant).filter(({ isActive }) => isActive);
  const spoken = systemUsers.filter(({ id }) => grant.systemUsers.includes(id)).map(({ protocol }) => protocol);
  const targetCount = targets.filter(({ protocols }) => protocols.some((name) => spoken.includes(name))).length;
  const lacks: (Lack | false)[] = [
    people.length === 0 && 'people',
    targets.length === 0 && 'targets',
    (targets.length > 0 ? targetCount : spoken.length) === 0 && 'systemUsers',
    !(grant.actions & GRANT_ACTION_FLAGS.connect) && 'connect',
  ];
  return { grant, people, targetCount, lacks: lacks.filter((lack) => lack !== false) };
}

/** Rules that have expired or are switched off give nothing, and are left out. */
export function findingsOf(snapshot: AccessSnapshot, usage: Usage): Findings {
  const { time } = snapshot;
  const coverage = new Coverage(snapshot);
  const standing = snapshot.grants
    .filter((grant) => ['live', 'future'].includes(stateOf(grant, time)))
    .sort((left, right) => left.ends - right.ends)
    .map((grant) => summarise(grant, coverage, snapshot));
  const targets = new Map(snapshot.targets.map((target) => [target.id, target]));
  const used = new Set(
    usage.pairs.flatMap(({ user, target: id }) => {
      const target = targets.get(id);
      return target ? coverage.grantsCovering(target).map((grant) => `${grant.id} ${user}`) : [];
    }),
  );
  // Nobody has neglected what they have not had for that long.
  const longAgo = time - UNUSED_DAYS * DAY;
  const unused = standing
    .filter(({ grant, lacks }) => lacks.length === 0 && Math.max(grant.starts, grant.created) <= longAgo)
    .flatMap((summary) =>
      summary.people
        .filter(({ id, joined }) => joined <= longAgo && !used.has(`${summary.grant.id} ${id}`))
        .map((person) => ({ person, summary })),
    );
  return {
    endingSoon: standing.filter(({ grant }) => grant.ends <= time + SOON_DAYS * DAY),
    endless: standing.filter(({ grant }) => isEndless(grant, time)),
    pointless: standing.filter(({ lacks }) => lacks.length > 0),
    unused: coversPeriod(usage, time) ? unused : [],
  };
}
