import { MFA_STATES } from '@contract/access/snapshot';
import type { Area } from '@contract/campaigns/areas';
import { moment } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { boolean, choice, datetime, integer, text } from '../../engine/fields/scalars';
import { dictionary, list } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';

// A campaign is evidence, so these keep the names of their moment, and outlive the people and rules that they are about.

export type Step = {
  action: 'keep' | 'revoke' | 'pass';
  by: string;
  by_id: string;
  time: number;
  comment: string;
  to?: string;
  /** What a revocation wrote, in English. */
  changes?: string[];
};

const partFields = {
  campaign: reference('campaigns'),
  kind: choice('targetKind', ['asset', 'application']),
  rule_id: text(),
  rule: text(),
  /** With nodes by their ids, since a move changes keys. */
  area: dictionary<Area>(),
  is_whole: boolean(),
  hosts: list(text()),
  excepted: list(text()),
  system_users: list(text()),
  actions: integer(),
  date_expired: datetime(),
};

const queueFields = { campaign: reference('campaigns'), reviewers: list(text()) };

const itemFields = {
  part: integer({ hidden: true }),
  queue: integer({ hidden: true }),
  user_id: text(),
  name: text({ order: true }),
  username: text({ order: true, filter: true }),
  mfa: choice('mfaState', MFA_STATES, { filter: true }),
  through: text(),
  /** Set once the rest of the part's rule has moved to a copy of the person's own. */
  copy_id: text({ hidden: true }),
  date_used: moment(),
  decision: choice('reviewDecision', ['undecided', 'keep', 'revoke'], { filter: true, order: true }),
  steps: list<Step, Step, true>(dictionary<Step>(), { hidden: true }),
};

const evidenceFields = { campaign: reference('campaigns'), packed: text() };

declare module '../../engine/models/tables' {
  interface Tables {
    reviewParts: typeof partFields;
    reviewQueues: typeof queueFields;
    reviewItems: typeof itemFields;
    reviewEvidence: typeof evidenceFields;
  }
}

export type Part = Stored<'reviewParts'>;
export type Queue = Stored<'reviewQueues'>;
export type Item = Stored<'reviewItems'>;

const internal = { scope: 'global', integerId: true, describe: false } as const;

/** What one rule gives among the hosts of the same owners. */
export const reviewParts = defineModel('reviewParts', { ...internal, fields: partFields });

/** Any of a queue's reviewers decides its items, but for their own. */
export const reviewQueues = defineModel('reviewQueues', { ...internal, fields: queueFields });

/** One for each part and each of its people. There may be 100,000 a campaign, so it is narrow and has one index. */
export const reviewItems = defineModel('reviewItems', {
  ...internal,
  fields: itemFields,
  indexes: [['queue', 'decision']],
});

/** The signed file, compressed. */
export const reviewEvidence = defineModel('reviewEvidence', { ...internal, fields: evidenceFields });
