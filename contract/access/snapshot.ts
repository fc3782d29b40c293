import type { LoginAction } from './loginRules';
import type { DayPeriod } from '../time/timePeriods';

// What access is decided from. Times are milliseconds since the epoch, and lists hold ids unless they say otherwise.

export type TargetKind = 'asset' | 'application';

/** `pending`: it is asked of them, and they have not set it up yet. */
export const MFA_STATES = ['off', 'pending', 'on'] as const;
export type MfaState = (typeof MFA_STATES)[number];

export type Person = {
  id: string;
  name: string;
  username: string;
  isActive: boolean;
  /** After too many failed sign-ins. It stops no session that is already open, and may be known for one person only. */
  isLockedOut?: boolean;
  /** For evidence. */
  mfa?: MfaState;
  joined: number;
  expires: number;
  groups: readonly string[];
};

/** An asset or an application. */
export type Target = {
  kind: TargetKind;
  id: string;
  organisation: string;
  name: string;
  /** An asset's address, or an application's type. */
  address: string;
  isActive: boolean;
  /** Names, without ports. */
  protocols: readonly string[];
  /** The keys of the nodes that it lies in. A key lists its ancestors, as in `1:3:2`. */
  nodes: readonly string[];
  /** By system user: the username of its account here, where that is another than its own and a rule could care. */
  accountNames?: Readonly<Record<string, string>>;
};

export type SystemUser = {
  id: string;
  name: string;
  username: string;
  /** It logs in under each person's own username. */
  isDynamic: boolean;
  /** Its password is typed for each connection, and so is its username where it has none. */
  isManual: boolean;
  protocol: string;
  priority: number;
};

/** An asset permission or an application permission. */
export type Grant = {
  kind: TargetKind;
  id: string;
  name: string;
  isActive: boolean;
  /** It was taken in an emergency, so no login rule holds its connections. */
  isEmergency?: boolean;
  created: number;
  starts: number;
  ends: number;
  /** Flags from `GRANT_ACTION_FLAGS`, and `FORWARDING_FLAG`. */
  actions: number;
  users: readonly string[];
  groups: readonly string[];
  targets: readonly string[];
  /** Keys. */
  nodes: readonly string[];
  systemUsers: readonly string[];
};

/** An asset login rule: a connection that matches all of its lists waits for a reviewer. */
export type ApprovalRule = {
  id: string;
  organisation: string;
  name: string;
  isActive: boolean;
  priority: number;
  usernames: readonly string[];
  hostnames: readonly string[];
  addresses: readonly string[];
  systemUserNames: readonly string[];
  systemUsernames: readonly string[];
  protocols: readonly string[];
  reviewers: readonly string[];
};

/** A user login rule, in the shape that `judgeLogin` reads. */
export type SignInRule = {
  id: string;
  name: string;
  user: string;
  priority: number;
  action: LoginAction;
  is_active: boolean;
  rules: { ip_group: readonly string[]; time_period: readonly DayPeriod[] };
};

/** An organisation at one moment, or the part of it that concerns one person or one target. */
export type AccessSnapshot = {
  time: number;
  /** The zone that sign-in rules speak of. Absent where it is not known. */
  zone?: string;
  /** As on a core, only a user's first sign-in rule counts. */
  heedsFirstRule?: true;
  people: readonly Person[];
  groups: readonly { id: string; name: string }[];
  nodes: readonly { id: string; key: string; path: string }[];
  targets: readonly Target[];
  systemUsers: readonly SystemUser[];
  grants: readonly Grant[];
  approvalRules: readonly ApprovalRule[];
  /** Those of the one person, when it is narrowed to one. */
  signInRules: readonly SignInRule[];
  /** For evidence. A use before `usesKnownSince` may have gone unseen. */
  lastUses?: readonly LastUse[];
  usesKnownSince?: number;
};

/** When a person last worked on a target, by whichever rule and as whichever system user. */
export type LastUse = { user: string; target: string; time: number };

/** Ids. Each leaves out the other people or targets, and the grants that do not concern the one named. */
export type AccessScope = { user?: string; asset?: string; application?: string; evidence?: string };

/** The whole organisation, with last uses and the state of each person's MFA. */
export const FOR_EVIDENCE: AccessScope = { evidence: '1' };

/** The node's own key and those of its ancestors, from the root down. */
export function lineageOf(key: string): string[] {
  return key.split(':').map((_, depth, parts) => parts.slice(0, depth + 1).join(':'));
}

export const protocolNames = (entries: readonly string[]): string[] =>
  entries.map((entry) => entry.replace(/\/.*/, ''));
