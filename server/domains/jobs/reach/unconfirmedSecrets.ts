import { sql } from 'kysely';
import type { Context } from '../../../engine/context';
import { createdAt } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { secret, text } from '../../../engine/fields/scalars';
import { nullable } from '../../../engine/fields/structures';
import { defineModel } from '../../../engine/model';
import type { Stored } from '../../../engine/tables';

const fields = {
  asset: nullable(reference('assets')),
  app: nullable(reference('applications')),
  username: text(),
  /** A row holds a password or a key, never both, as a host can take one and not the other. */
  password: secret(),
  private_key: secret(),
  key_passphrase: secret(),
  date_created: createdAt(),
};

declare module '../../../engine/tables' {
  interface Tables {
    unconfirmedSecrets: typeof fields;
  }
}

export type UnconfirmedSecret = Stored<'unconfirmedSecrets'>;

/**
 * A new secret is committed here before the host hears of it, while the account keeps its old one. Sign-ins try both,
 * so whenever the server dies, the one that works is stored.
 */
export const unconfirmedSecretsModel = defineModel('unconfirmedSecrets', {
  scope: 'org',
  fields,
  order: '-date_created',
  describe: false,
});

/** Newest first. `target` is the id of an asset or an application. */
export function unconfirmedSecrets(context: Context, target: string, username: string): UnconfirmedSecret[] {
  return context
    .records('unconfirmedSecrets')
    .all(sql`(asset = ${target} or app = ${target}) and username = ${username} collate binary`);
}

/** Several system users can stand for the same account on a host or a database. */
export function accountsNamed<Table extends 'accounts' | 'applicationAccounts'>(
  context: Context,
  table: Table,
  target: string,
  username: string,
): Stored<Table>[] {
  const isOnHost = table === 'accounts';
  return context.records(table).all(sql`${sql.ref(isOnHost ? 'asset' : 'app')} = ${target} and systemuser in (
    select id from system_users as holder
    where not holder.username_same_with_user ${isOnHost ? sql`and holder.protocol = 'ssh'` : sql``}
      and coalesce(nullif(${sql.ref(`${context.modelOf(table).table}.username`)}, ''), holder.username) = ${username} collate binary)`);
}

/** A gateway can also be an asset. A change to its account there must not shut the way to the hosts behind it. */
export function assetsServingAs({ ip, port, domain }: Stored<'gateways'>, context: Context): string[] {
  return context
    .records('assets')
    .all({ ip })
    .filter((asset) => asset.protocols.includes(`ssh/${port}`) && (asset.domain ?? domain) === domain)
    .map(({ id }) => id);
}

/** The target has signed us in with it, so it becomes the account's secret, and older ones of its kind are void. */
export function confirmSecret(context: Context, pending: UnconfirmedSecret): void {
  const { asset, app, username, password, private_key } = pending;
  const records = context.records('unconfirmedSecrets');
  const rivals = unconfirmedSecrets(context, asset ?? app ?? '', username).filter(
    (other) => !other.password === !password,
  );
  const place = rivals.findIndex(({ id }) => id === pending.id);
  if (place < 0) return;
  for (const { id } of rivals.slice(place)) records.erase({ id });
  if (asset) {
    const values = password ? { password } : { private_key };
    for (const account of accountsNamed(context, 'accounts', asset, username))
      context.records('accounts').update(account, values);
    for (const gateway of context.records('gateways').all(sql`username = ${username} collate binary`))
      if (assetsServingAs(gateway, context).includes(asset)) context.records('gateways').update(gateway, values);
  }
  if (app)
    for (const account of accountsNamed(context, 'applicationAccounts', app, username))
      context.records('applicationAccounts').update(account, { password, version: account.version + 1 });
}
