// The practice hosts and the practice cloud listen on the main thread, at new ports each time.
import { parseProtocolEntry } from '@contract/assets/protocols';
import { defineWrite } from '../engine/work/writes';

export const PRACTICE_ADDRESS = '127.0.0.1';

/** It has a new key too, so its old pins go. */
export const movePracticeHost = defineWrite(
  'movePracticeHost',
  (context, { id, port }: { id: string; port: number }) => {
    const asset = context.records('assets').get(id);
    for (const stale of [parseProtocolEntry(asset.protocols[0] ?? '')?.port, port])
      context.records('hostKeys').erase({ address: PRACTICE_ADDRESS, port: stale });
    context.records('assets').set(asset, { protocols: [`ssh/${port}`], port });
  },
);

export const movePracticeCloud = defineWrite(
  'movePracticeCloud',
  (context, { name, address }: { name: string; address: string }) => {
    const accounts = context.records('cloudAccounts');
    const account = accounts.first({ name });
    if (account) accounts.set(account, { attrs: { ...account.attrs, api_endpoint: address } });
  },
);

export const DEMO_WRITES = [movePracticeHost, movePracticeCloud];
