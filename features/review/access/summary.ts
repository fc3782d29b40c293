import { isEndless } from '@contract/access/findings';
import { accessEntriesOf } from '@contract/access/paths';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { type Login, type Reason, judgeAccess } from '@contract/access/verdict';
import { type NamedGrant, namedGrant, type NamedPerson, namedPerson } from '../parts/named';

/** What one person can connect as. */
export interface Holder {
  person: NamedPerson;
  systemUsers: string[];
  /** When the last of that ends. Absent where that is years away. */
  ends?: number;
  /** Whichever they choose. */
  needsApproval: boolean;
}

export interface AccessSummary {
  /** How many can connect now, and the first of them by name. */
  count: number;
  first: Holder[];
  /** The viewer's own access, or what keeps them out. */
  own?: Holder;
  obstacles: { reason: Reason; grant?: NamedGrant }[];
}

function holderOf(person: NamedPerson, logins: readonly Login[], time: number): Holder {
  const ends = Math.max(...logins.map((login) => login.ends));
  return {
    person: namedPerson(person),
    systemUsers: logins.map(({ systemUser }) => systemUser.name),
    ends: isEndless({ ends }, time) ? undefined : ends,
    needsApproval: logins.every(({ approval }) => approval),
  };
}

/** For a snapshot of one target. It goes by the decision that admits a connection, and not by whom the rules name. */
export function summariseAccess(snapshot: AccessSnapshot, viewerId: string, most: number): AccessSummary {
  const { time, people, targets } = snapshot;
  const admitted = [...accessEntriesOf(snapshot)].filter(({ logins }) => logins.length > 0);
  const holders = {
    count: admitted.length,
    first: admitted.slice(0, most).map(({ person, logins }) => holderOf(person, logins, time)),
  };
  const viewer = people.find(({ id }) => id === viewerId);
  const [target] = targets;
  if (!viewer || !target)
    return { ...holders, obstacles: [{ reason: target?.isActive ? 'noRule' : 'targetInactive' }] };
  const { logins, obstacles } = judgeAccess(viewer, target, snapshot);
  return {
    ...holders,
    own: logins.length > 0 ? holderOf(viewer, logins, time) : undefined,
    obstacles: obstacles.map(({ reason, grant }) => ({ reason, grant: grant && namedGrant(grant) })),
  };
}
