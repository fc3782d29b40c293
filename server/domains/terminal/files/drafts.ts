import type { Client } from 'ssh2';
import type { Context } from '../../../engine/requests/context';
import { DAY, now } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { datetime, integer, text } from '../../../engine/fields/scalars';
import { nullable } from '../../../engine/fields/structures';
import { defineModel } from '../../../engine/models/model';
import { type Stored, type Values } from '../../../engine/models/tables';
import { defineWrite } from '../../../engine/work/writes';
import { sql } from '../../../storage/sql';
import { wholeSite } from '../../common/beyondScope';
import { connectToAsset } from '../../hosts/connect';
import { HostFailure } from '../../hosts/failure';
import { loginFor } from '../../hosts/logins';
import type { Pass } from '../admission';
import type { Access } from '../hostChannels';
import { openSftp } from './openSftp';
import { type DraftWatcher, RemoteFolder } from './remoteFolder';

const MINUTE = 60_000;

const fields = {
  asset: reference('assets'),
  system_user: reference('systemUsers'),
  /** The account on the host. */
  username: text({ verbatim: true }),
  /** The uploader's own username, which a dynamic system user signs in with. */
  person: text(),
  path: text({ verbatim: true }),
  attempts: integer(),
  /** Null while the upload is under way. */
  date_retry: nullable(datetime()),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    uploadDrafts: typeof fields;
  }
}

type Draft = Stored<'uploadDrafts'>;

/** The unfinished files of uploads, for as long as they may be on a host. */
export const uploadDrafts = defineModel('uploadDrafts', { scope: 'org', fields, describe: false });

export const addDraft = defineWrite('addDraft', (context, values: Values<'uploadDrafts'>) =>
  context.records('uploadDrafts').insert(values),
);

export const forgetDraft = defineWrite('forgetDraft', (context, id: string) =>
  context.records('uploadDrafts').erase({ id }),
);

export const postponeDraft = defineWrite('postponeDraft', postpone);

/** Removes what the account's broken uploads have left on the host. */
export async function removeLeftovers({ context, asset, login }: Access, folder: RemoteFolder): Promise<void> {
  const left = context.records('uploadDrafts').all({ asset: asset.id, username: login.username });
  for (const { id, path, date_retry } of left) {
    if (date_retry !== null && (await folder.discard(path))) await forgetDraft(context, id);
  }
}

/** The same, over a connection that was opened for something else. */
export async function removeLeftoversOver(client: Client, access: Access, closed: AbortSignal): Promise<void> {
  const { context, asset, login } = access;
  const drafts = context.records('uploadDrafts').all({ asset: asset.id, username: login.username });
  if (drafts.every(({ date_retry }) => date_retry === null)) return;
  try {
    const sftp = await openSftp(client, access, closed);
    await removeLeftovers(access, new RemoteFolder(sftp, context.t, closed));
    sftp.end();
  } catch (error) {
    // The draft stays on record, and is tried again.
    if (!(error instanceof HostFailure) && !closed.aborted) throw error;
  }
}

async function signInAndRemove(access: Access): Promise<void> {
  const { services } = access.context;
  const finished = new AbortController();
  const stop = (): void => finished.abort();
  services.background.signal.throwIfAborted();
  services.background.signal.addEventListener('abort', stop);
  try {
    const client = await connectToAsset(access.context, access.asset, access.login, finished.signal);
    await removeLeftoversOver(client, access, finished.signal);
  } catch (error) {
    // The draft stays on record, and is tried again.
    if (!(error instanceof HostFailure)) throw error;
  } finally {
    services.background.signal.removeEventListener('abort', stop);
    stop();
  }
}

/** One minute, then two, four and so on, up to a day. */
function postpone(context: Context, draft: Draft): void {
  const date_retry = now(context) + Math.min(MINUTE * 2 ** draft.attempts, DAY);
  context.records('uploadDrafts').set(draft, { attempts: draft.attempts + 1, date_retry });
}

/** The first try follows at once, while a password that was typed for this connection is still at hand. */
export function watchDrafts(pass: Pass): DraftWatcher {
  const { context, asset, systemUser, login } = pass;
  const whose = { asset: asset.id, system_user: systemUser.id, username: login.username };
  return async (path) => {
    const draft = await addDraft(context, { ...whose, person: context.caller.username, path });
    return async (isGone) => {
      if (isGone) return void (await forgetDraft(context, draft.id));
      await postponeDraft(context, draft);
      context.services.background.run(() => signInAndRemove({ ...pass, login: { ...login, ask: undefined } }));
    };
  };
}

export function markInterruptedUploads(context: Context): void {
  const records = wholeSite(context).records('uploadDrafts');
  for (const draft of records.all({ date_retry: null })) records.set(draft, { date_retry: now(context) });
}

/** An account that no stored secret opens waits for its next connection. */
export function removeDueLeftovers(context: Context): void {
  const everywhere = wholeSite(context);
  const byAccount = new Map<string, Access>();
  for (const draft of everywhere.records('uploadDrafts').all(sql`date_retry <= ${now(context)}`)) {
    const home = context.within(draft.org_id);
    postpone(home, draft);
    const asset = home.records('assets').get(draft.asset);
    const systemUser = home.records('systemUsers').get(draft.system_user);
    const login = loginFor(home, asset, systemUser, draft.person);
    if (asset.is_active && systemUser.login_mode === 'auto' && login.username === draft.username)
      byAccount.set(`${asset.id} ${login.username}`, { context: home, asset, login });
  }
  for (const access of byAccount.values()) context.afterCommit(() => signInAndRemove(access));
}
