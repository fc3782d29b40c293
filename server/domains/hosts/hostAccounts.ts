import type { Context } from '../../engine/requests/context';
import type { AccountName, Machine } from '../secrets/machines';
import type { MachineAccount } from '../secrets/models';
import { ensureAccount } from '../secrets/store';
import type { AccountScripts } from './accountScripts';
import { HostFailure, REFUSALS } from './failure';
import { pinnedKey } from './hostKeys';
import type { Shell } from './shell';

/** Below this, a Linux host keeps its own service accounts. */
export const FIRST_PERSONAL_ID = 1000;

const hostKeyOf = (context: Context, { address, port, domain }: Machine): string =>
  pinnedKey(context, { host: address, port, domain: domain || null })?.fingerprint ?? '';

/** Undefined where the host has no such account. */
export async function userIdOn(shell: Shell, scripts: AccountScripts): Promise<number | undefined> {
  const id = parseInt((await shell.script(scripts.userId())).trim().split('\n').at(-1) ?? '');
  return Number.isNaN(id) ? undefined : id;
}

/** Whether Gatehouse made the account, or was told to take it over, on the host that answers there now. */
export const isManaged = (context: Context, account: MachineAccount | undefined, machine: Machine): boolean =>
  account !== undefined && account.provenance !== 'found' && account.provenance_key === hostKeyOf(context, machine);

export const noteProvenance = (
  context: Context,
  name: AccountName,
  provenance: MachineAccount['provenance'],
): MachineAccount => ensureAccount(context, name, { provenance, provenance_key: hostKeyOf(context, name.machine) });

/** It is noted first, so that a crash in between does not leave behind an account that looks like somebody else's. */
export async function createOnHost(context: Context, shell: Shell, name: AccountName, script: string): Promise<void> {
  context.transaction((later) => noteProvenance(later, name, 'made'));
  await shell.scriptAsRoot(script).catch((error: unknown) => {
    if (
      error instanceof HostFailure &&
      [...REFUSALS, 'command', 'noRoot', 'noTerminal', 'noCommands'].includes(error.kind)
    )
      context.transaction((later) => noteProvenance(later, name, 'found'));
    throw error;
  });
}
