import { isStrongKey, type KeyFacts, readPublicKey } from '../../adapters/sshKeys';
import { createdAt, moment, owner } from '../../engine/fields/common';
import type { Field } from '../../engine/fields/field';
import { boolean, secret, text } from '../../engine/fields/scalars';
import { computed } from '../../engine/models/derived';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { forbidden, invalidField } from '../../engine/requests/errors';
import { signedIn } from '../../engine/requests/rules';
import type { Secret } from '../../storage/vault';
import { recordsOfUser } from '../common/beyondScope';
import { settingsOf } from '../settings/values';

export const MOST_KEYS = 20;

const isOneKey = (key: string): boolean =>
  key.length <= 4096 && !/\n\s*(ssh|ecdsa)-/.test(key.trim()) && readPublicKey(key) !== undefined;

export const publicKeyText = (options: { required?: boolean } = {}): Field<Secret | null, null, true> =>
  secret({ ...options, format: { test: isOneKey, message: 'invalid.publicKey' } });

const fields = {
  owner: owner(),
  name: text({ max: 128 }),
  public_key: publicKeyText({ required: true }),
  /** A core knows one key a user. This is the one that its `public_key` field replaces. */
  is_main: boolean({ hidden: true }),
  date_created: createdAt(),
  date_last_used: moment(),
  last_address: text({ readOnly: true }),
};

const formerFields = { owner: owner(), fingerprint: text() };

declare module '../../engine/models/tables' {
  interface Tables {
    publicKeys: typeof fields;
    formerKeys: typeof formerFields;
  }
}

export type PublicKey = Stored<'publicKeys'>;

export function factOf(key: Pick<PublicKey, 'public_key'> | undefined, fact: keyof KeyFacts): string {
  return (key?.public_key && readPublicKey(key.public_key.reveal())?.[fact]) ?? '';
}

const algorithmOf = (key: Pick<PublicKey, 'public_key'>): string => factOf(key, 'publicKey').split(' ')[0] ?? '';

const nameOf = (key: Pick<PublicKey, 'name' | 'public_key'>): string =>
  key.name || factOf(key, 'comment').slice(0, 128) || algorithmOf(key);

export const keysOf = (context: Context, userId: string): PublicKey[] =>
  recordsOfUser(context, 'publicKeys', userId).all();

function twinOf(context: Context, userId: string, key: Pick<PublicKey, 'public_key'>): PublicKey | undefined {
  const wanted = factOf(key, 'publicKey');
  return keysOf(context, userId).find((each) => factOf(each, 'publicKey') === wanted);
}

export function requireStrongKey(key: Secret | null | undefined, context: Context): void {
  if (key && !isStrongKey(key.reveal())) throw invalidField('public_key', context.t('publicKey.weak'));
}

export const publicKeys = defineModel('publicKeys', {
  scope: 'owner',
  fields,
  derived: {
    name: computed((key: PublicKey) => nameOf(key)),
    algorithm: computed((key: PublicKey) => algorithmOf(key)),
    fingerprint: computed((key: PublicKey) => factOf(key, 'sha256')),
  },
  search: ['name', 'last_address'],
  order: '-date_created',
  describe: (key) => `${nameOf(key)} ${factOf(key, 'sha256')}`,
  rules: { read: signedIn, create: signedIn, delete: signedIn },
  removing: (key, context) =>
    void context.records('formerKeys').insert({ owner: key.owner, fingerprint: factOf(key, 'sha256') }),
  check({ existing, record }, context) {
    const { t } = context;
    if (existing) return undefined;
    if (!settingsOf(context).TERMINAL_PUBLIC_KEY_AUTH) throw forbidden(t('user.noPublicKeys'));
    if (!record.public_key) throw invalidField('public_key', t('invalid.required'));
    requireStrongKey(record.public_key, context);
    if (twinOf(context, record.owner, record)) throw invalidField('public_key', t('publicKey.known'));
    if (keysOf(context, record.owner).length >= MOST_KEYS)
      throw invalidField('public_key', t('publicKey.tooMany', { max: MOST_KEYS }));
    return { name: nameOf(record) };
  },
});

/** A key that has left a profile may still be on hosts, where offboarding looks for it. */
export const formerKeys = defineModel('formerKeys', { scope: 'global', fields: formerFields, describe: false });

export function fingerprintsEverOf(context: Context, userId: string): string[] {
  const present = keysOf(context, userId).map((key) => factOf(key, 'sha256'));
  const former = context.records('formerKeys').all({ owner: userId });
  return [...new Set([...present, ...former.map(({ fingerprint }) => fingerprint)])];
}

export function mainKeyOf(context: Context, userId: string): PublicKey | undefined {
  const keys = keysOf(context, userId);
  return keys.find(({ is_main }) => is_main) ?? keys[0];
}

/** What a user's `public_key` field does. Clearing it, as an admin's reset does, leaves no key to sign in with. */
export function storeMainKey(context: Context, user: { id: string }, given: Secret | null | undefined): void {
  if (given === undefined) return;
  const records = recordsOfUser(context, 'publicKeys', user.id);
  if (given === null) return records.removeAll(records.all());
  const twin = twinOf(context, user.id, { public_key: given });
  records.removeAll(records.all({ is_main: true }).filter(({ id }) => id !== twin?.id));
  if (twin) records.set(twin, { is_main: true, public_key: given });
  else
    records.insert({ owner: user.id, name: nameOf({ name: '', public_key: given }), public_key: given, is_main: true });
}
