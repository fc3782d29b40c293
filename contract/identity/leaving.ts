/** What somebody can be responsible for, and so hands over when they leave. */
export type Duty = { kind: 'ticket' | 'flow' | 'rule' | 'node' | 'review' | 'emergency'; name: string };

/** `grant` is a whole rule, and `share` the person's part in a rule that others keep. */
export type Access = {
  kind: 'signIns' | 'session' | 'request' | 'grant' | 'share' | 'group' | 'role' | 'apiKey' | 'sshKey' | 'subscription';
  name: string;
};

/** The organisation's name is empty for what belongs to the account itself. */
export type Holding = { kind: (Access | Duty)['kind']; name: string; organisation: string };

export type SeenSecret = {
  id: string;
  name: string;
  /** `shared`: its system user had given it the same secret as one that they saw. */
  how: 'viewed' | 'exported' | 'shared';
  date_seen: string;
  /** `keyReplaced`: the old key still opens a host where somebody had put it by hand. */
  state: 'exposed' | 'byHand' | 'rotating' | 'rotated' | 'keyReplaced';
  /** Why the last rotation failed. */
  cause: string;
};

/** Why something on a host is thought to be the leaver's. */
export type Clue =
  'profile' | 'typed' | 'lastAdded' | 'unexplained' | 'personal' | 'sameName' | 'ownAccount' | 'duringSession';

/** What has any other clue may be somebody else's, and is only ever removed singly. */
export const isCertain = ({ clue }: { clue: Clue }): boolean => ['profile', 'personal', 'ownAccount'].includes(clue);

export type Finding = {
  id: string;
  kind: 'key' | 'account' | 'process';
  account: string;
  /** A key's fingerprint, an account's home folder, or a process id. */
  name: string;
  /** A key's comment and file, or a command. */
  detail: string;
  clue: Clue;
  /** `gone` went without Gatehouse's doing. `kept` is a key that Gatehouse or another user has too. */
  state: 'found' | 'removing' | 'removed' | 'gone' | 'kept';
  /** Why removing it failed. */
  cause: string;
};

export type HostCheck = {
  id: string;
  name: string;
  state: 'waiting' | 'checked' | 'unreachable' | 'unsupported';
  cause: string;
  date_checked: string | null;
  date_next: string | null;
  findings: Finding[];
};

type Extent = {
  removed: Holding[];
  handed_over: Holding[];
  /** The first of `secret_count`. */
  secrets: SeenSecret[];
  secret_count: number;
  /** Organisations that the person belongs to and the viewer does not administer. Nothing of them is shown or done. */
  other_organisations: number;
};

export type OffboardingPreview = Extent & { hosts: string[] };

export type Offboarding = Extent & {
  user: string;
  successor: string;
  created_by: string;
  date_created: string;
  hosts: HostCheck[];
};
