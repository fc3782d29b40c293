import type { Finding, Holding } from '@contract/identity/leaving';
import { createdAt, createdBy, moment } from '../../engine/fields/common';
import type { Field } from '../../engine/fields/field';
import { reference } from '../../engine/fields/relations';
import { choice, integer, text } from '../../engine/fields/scalars';
import { dictionary, list } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';

/** JSON that only this domain writes, so it needs a type and no parser. */
const stored = <Value>(): Field<Value> => dictionary({ hidden: true }) as unknown as Field<Value>;

/** `org` is empty for what belongs to the account itself. */
export type KeptHolding = Holding & { org: string };

/** Ids are bare and names are copied, so that the record outlives the user and the hosts. */
const fields = {
  user: text(),
  user_display: text(),
  username: text(),
  successor_display: text(),
  /** Of every key that their profile has held. */
  fingerprints: list(text()),
  removed: stored<KeptHolding[]>(),
  handed_over: stored<KeptHolding[]>(),
  /** How many of their organisations the admin who did it could not act in. */
  other_organisations: integer(),
  /** The runs of the plans that rotate what they saw. */
  runs: list(text()),
  /** Hosts' failures are worded in it. */
  language: text(),
  created_by: createdBy(),
  date_created: createdAt(),
};

const hostFields = {
  offboarding: reference('offboardings'),
  asset: text(),
  name: text(),
  state: choice('hostCheck', ['waiting', 'checked', 'unreachable', 'unsupported']),
  cause: text(),
  failures: integer(),
  findings: stored<Finding[]>(),
  date_checked: moment(),
  /** Null when there is nothing to do on it. */
  date_next: moment(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    offboardings: typeof fields;
    offboardingHosts: typeof hostFields;
  }
}

export type Case = Stored<'offboardings'>;
export type CaseHost = Stored<'offboardingHosts'>;

export const leavingModels = [
  defineModel('offboardings', { scope: 'global', fields, unique: [['user']], describe: false }),
  defineModel('offboardingHosts', { scope: 'org', fields: hostFields, indexes: [['date_next']], describe: false }),
];
