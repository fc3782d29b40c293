import type { Context } from '../../engine/requests/context';
import { now } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { datetime } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';

const fields = { user: reference('users'), asset: reference('assets'), time: datetime({ initial: now }) };

declare module '../../engine/models/tables' {
  interface Tables {
    lastUses: typeof fields;
  }
}

/** When each person last worked on each asset. It is kept apart from the logs, so cleaning them makes nothing unused. */
export const lastUses = defineModel('lastUses', {
  scope: 'org',
  fields,
  integerId: true,
  unique: [['user', 'asset']],
  describe: false,
});

/** For a shell, a file connection or a batch command that got through to the host. */
export function noteUse(context: Context, user: string, assetId: string, time = now(context)): void {
  const asset = context.lookup('assets', assetId);
  // Either may have been deleted while the connection lasted.
  if (!asset || !context.lookup('users', user)) return;
  const uses = context.within(asset.org_id).records('lastUses');
  const last = uses.first({ user, asset: asset.id });
  if (last) uses.set(last, { time: Math.max(time, last.time) });
  else uses.insert({ user, asset: asset.id, time });
}

/** An upgrade could go only by the sessions that were still kept, and has noted how far back those went. */
export function usesKnownSince(context: Context): number {
  return Number(context.records('settings').first({ name: 'USES_KNOWN_SINCE' })?.json ?? 0);
}
