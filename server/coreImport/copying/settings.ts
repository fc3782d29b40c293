import { isAddressPattern } from '@contract/access/addresses';
import { membersIn, valueText } from '@contract/api/json';
import { logSettings, type Settings, settingsOf, storeSettings } from '../../domains/settings/values';
import type { Context } from '../../engine/requests/context';
import type { CoreData } from '../reading/coreData';
import { changeOf, type Copier } from './copier';

const BLOCK_LIST = 'SECURITY_LOGIN_IP_BLACK_LIST';

const WAYS_IN = {
  SECURITY_COMMAND_EXECUTION: 'Batch commands are',
  TERMINAL_PASSWORD_AUTH: 'SSH sign-in by password is',
  TERMINAL_PUBLIC_KEY_AUTH: 'SSH sign-in by key is',
} as const;

/** Only those that close a way in, and each once, so that an admin can open it again. */
export function copyRestrictingSettings(context: Context, { settings }: CoreData, { ledger, tally }: Copier): void {
  const store = <Name extends keyof Settings>(name: Name, value: Settings[Name] & (boolean | string[])): void => {
    const old = valueText(settingsOf(context)[name] as boolean | string[]);
    storeSettings(context, { [name]: value });
    logSettings(context, name.startsWith('TERMINAL') ? 'terminal' : 'security', {
      [name]: { old, new: valueText(value) },
    });
  };
  for (const name of Object.keys(WAYS_IN) as (keyof typeof WAYS_IN)[]) {
    if (settings[name] !== false || ledger.get('settings', name)) continue;
    ledger.put('settings', name, {});
    store(name, false);
    tally.noteUnder('Settings', `${WAYS_IN[name]} switched off, as on the core`);
  }
  const blocked = membersIn(settings, BLOCK_LIST).filter(isAddressPattern);
  const earlier = membersIn(ledger.get('settings', BLOCK_LIST)?.given, 'value');
  const { added } = changeOf(earlier, blocked);
  if (added.length === 0) return;
  ledger.put('settings', BLOCK_LIST, { given: { value: [...earlier, ...added] } });
  store(BLOCK_LIST, [...new Set([...settingsOf(context)[BLOCK_LIST], ...added])]);
  for (const address of added) tally.noteUnder('Settings', 'Blocked from signing in, as on the core', address);
}
