import { PROTOCOLS } from '@contract/assets/protocols';
import type { Field } from '../../engine/fields/field';
import { createdAt, createdBy, now } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { choice, datetime, integer, secret, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import type { Secret } from '../../storage/vault';

/** To a host, `App` and `app` are two accounts. */
function exactText(): Field<string> {
  const field = text({ filter: true, order: true });
  return { ...field, column: field.column && { ...field.column, caseless: false } };
}

const accountFields = {
  address: text(),
  port: integer(),
  /** Not a reference, so that the account outlives the domain. */
  domain: text({ hidden: true }),
  username: exactText(),
  protocol: choice('protocol', PROTOCOLS, { filter: true }),
  /** What the machine and its domain were last called, for when their records are gone. */
  machine_name: text({ order: true }),
  domain_name: text(),
  /** The address that its asset was given instead. The account there began as a copy of this one. */
  moved_to: text(),
  provenance: choice('accountProvenance', ['found', 'made', 'takenOver']),
  /** The host key at that time. Under another key, the address may have passed to a machine with accounts of its own. */
  provenance_key: text({ hidden: true }),
  /** A `service` account is closed to dynamic usernames, or whoever is called `admin` would get the privileged user's. */
  purpose: choice('accountPurpose', ['unknown', 'service', 'personal'], { hidden: true }),
  version: integer({ initial: 1 }),
  date_updated: datetime({ initial: now, order: true }),
};

export const SECRET_KINDS = ['private_key', 'password'] as const;

export type SecretKind = (typeof SECRET_KINDS)[number];

/** A password or a key, never both, as a host can take one and not the other. */
const secretFields = {
  kind: choice('secretKind', SECRET_KINDS),
  value: secret() as Field<Secret>,
  passphrase: secret(),
  public_key: secret(),
  created_by: createdBy(),
  date_created: createdAt(),
};

export const versionFields = {
  account: reference('machineAccounts'),
  ...secretFields,
  /**
   * An account has at most one `current` secret of each kind. An `unconfirmed` one may be what the machine takes
   * instead, so sign-ins try it too.
   */
  state: choice('secretState', ['current', 'unconfirmed', 'earlier']),
  /**
   * `shared` is a copy, for safekeeping, of what a system user or a gateway signed in with. The two `older` kinds were
   * stored by a release that did not note where they came from.
   */
  origin: choice('secretOrigin', ['plan', 'typed', 'push', 'shared', 'olderOwn', 'olderPush']),
  date_replaced: nullable(datetime()),
};

const replacedFields = { systemuser: reference('systemUsers'), ...secretFields };

declare module '../../engine/models/tables' {
  interface Tables {
    machineAccounts: typeof accountFields;
    secretVersions: typeof versionFields;
    replacedSecrets: typeof replacedFields;
  }
}

export type MachineAccount = Stored<'machineAccounts'>;
export type SecretVersion = Stored<'secretVersions'>;
export type SecretValue = Pick<SecretVersion, 'kind' | 'value' | 'passphrase' | 'public_key'>;

/** It was set for this account alone, so no push replaces it with a system user's. */
export const isOwn = ({ origin }: SecretVersion): boolean => ['plan', 'typed', 'olderOwn'].includes(origin);

export const isSameSecret = (left: SecretValue, right: SecretValue): boolean =>
  left.kind === right.kind && left.value.reveal() === right.value.reveal();

/**
 * One username on one machine, whichever records lead to it. It has a row only once there is something to keep, so
 * linking costs nothing here, and no deletion of another record takes the row away.
 */
export const machineAccounts = defineModel('machineAccounts', {
  scope: 'org',
  fields: accountFields,
  unique: [['address', 'port', 'domain', 'username']],
  describe: ({ username, machine_name }) => `${username}@${machine_name}`,
});

export const secretVersions = defineModel('secretVersions', {
  scope: 'org',
  fields: versionFields,
  integerId: true,
  order: '-id',
  describe: false,
});

/** What an edit took from a system user, and its hosts may still want. `date_created` is the time of the edit. */
export const replacedSecrets = defineModel('replacedSecrets', {
  scope: 'org',
  fields: replacedFields,
  integerId: true,
  order: '-id',
  describe: false,
});
