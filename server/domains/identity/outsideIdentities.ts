import { createHash } from 'node:crypto';
import { personLabel } from '@contract/identity/identity';
import type { Context } from '../../engine/requests/context';
import { DAY } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { choice, datetime, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import { logOperation } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { recordsOfUser } from '../common/beyondScope';
import type { User } from './userState';
import type { Backend } from './signIns';

export type ExternalSource = 'ldap' | 'openid';

/** Somebody as a directory or an identity provider describes them. Name and email may be empty. */
export type Person = { username: string; name: string; email: string };

/** The DNs of the mapped groups that somebody is in, and is not in. Of any other the directory said nothing. */
export type OutsideGroups = Record<'held' | 'lacked', readonly string[]>;

export interface Outsider extends Person {
  source: ExternalSource;
  /** Empty for the directory, whose address may change. */
  issuer: string;
  /** What the source knows them by, whatever they are called. The most lasting comes first. */
  subjects: readonly string[];
  /** The provider says that it has not verified the address. */
  isEmailDoubted?: boolean;
  groups?: OutsideGroups;
  /** The provider's claims that list groups. */
  claims?: Record<string, string[]>;
}

const BACKENDS: Record<ExternalSource, Backend> = { ldap: 'LDAP', openid: 'OpenID' };

const UNLINKED_KEPT_FOR = 30 * DAY;

const fields = {
  /** Null for somebody who was turned away, and whom an admin can link. */
  owner: nullable(reference('users', { hidden: true })),
  source: choice('source', ['ldap', 'openid']),
  issuer: text({ hidden: true }),
  /** Hashed, because subjects differ by case and the column does not. */
  subject: text({ hidden: true }),
  username: text(),
  name: text(),
  email: text(),
  date_seen: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    outsideIdentities: typeof fields;
  }
}

export type OutsideIdentity = Stored<'outsideIdentities'>;

/** Which account each directory entry and each subject of a provider opens. A name or an address opens none. */
export const outsideIdentities = defineModel('outsideIdentities', {
  scope: 'global',
  fields,
  unique: [['source', 'issuer', 'subject']],
  indexes: [['owner', 'date_seen']],
  describe: false,
});

const hashed = (subject = ''): string => createHash('sha256').update(subject).digest('hex');

export const isExternal = (source: User['source']): source is ExternalSource => source in BACKENDS;

export function describeIdentity({ source, name, username, email }: OutsideIdentity, { request }: Context): string {
  const person = [name ? personLabel(name, username) : username, email].filter(Boolean).join(' ');
  return [choiceName(request.language, 'source', source), person].filter(Boolean).join(': ');
}

export function identitiesOf(context: Context, owner: string): OutsideIdentity[] {
  return context.records('outsideIdentities').all({ owner }, { order: 'source' });
}

/** The account has an outside source, and goes to the first who comes from there under its name. */
export function isWaiting({ id, source }: User, context: Context): boolean {
  return isExternal(source) && !context.records('outsideIdentities').first({ owner: id, source });
}

export function findIdentity(context: Context, { source, issuer, subjects }: Outsider): OutsideIdentity | undefined {
  const identities = context.records('outsideIdentities');
  return subjects.map((subject) => identities.first({ source, issuer, subject: hashed(subject) })).find(Boolean);
}

export function linkedUser(context: Context, outsider: Outsider): User | undefined {
  const owner = findIdentity(context, outsider)?.owner;
  return owner ? context.lookup('users', owner) : undefined;
}

/** Keeps how the source describes them now, and leaves their link as it is. */
export function noteIdentity(context: Context, outsider: Outsider): OutsideIdentity {
  const identities = context.records('outsideIdentities');
  const { time } = context.request;
  const values = {
    source: outsider.source,
    issuer: outsider.issuer,
    subject: hashed(outsider.subjects[0]),
    username: outsider.username.slice(0, 128),
    name: outsider.name.slice(0, 128),
    email: outsider.email.slice(0, 128),
    date_seen: time,
  };
  const known = findIdentity(context, outsider);
  if (!known) return identities.insert(values);
  identities.set(known, values);
  return { ...known, ...values };
}

export function forgetUnlinked(context: Context): void {
  const since = context.request.time - UNLINKED_KEPT_FOR;
  context.records('outsideIdentities').erase(sql`owner is null and date_seen < ${since}`);
}

function logLink(context: Context, user: User, change: { added: string; removed: string }): void {
  logOperation(context, context.modelOf('users'), 'update', user, { outside_identities: change });
}

/** Also ends the sign-ins that the identity opened, but the caller's own. */
export function unlink(context: Context, user: User, source: ExternalSource): void {
  const identities = context.records('outsideIdentities');
  for (const identity of identities.all({ owner: user.id, source })) {
    identities.set(identity, { owner: null, date_seen: context.request.time });
    const own = context.signedIn?.signIn?.id ?? '';
    recordsOfUser(context, 'signIns', user.id).erase(sql`backend = ${BACKENDS[source]} and id != ${own}`);
    logLink(context, user, { added: '', removed: describeIdentity(identity, context) });
  }
}

/** An account has one identity from each source, so this replaces an earlier one. */
export function link(context: Context, user: User, identity: OutsideIdentity): void {
  unlink(context, user, identity.source);
  context.records('outsideIdentities').set(identity, { owner: user.id });
  logLink(context, user, { added: describeIdentity(identity, context), removed: '' });
}
