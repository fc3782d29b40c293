import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { randomPassword } from '../domains/identity/passwords';
import { storeSettings } from '../domains/settings/values';
import type { Context } from '../engine/requests/context';
import { addCampaign } from './campaigns';
import { addDestinations } from './destinations';
import { addEmergency } from './emergency';
import { addGrants } from './grants';
import { addHistory } from './history';
import { addInventory } from './inventory';
import { addOwners } from './owners';
import { addLeaver } from './leaver';
import { addPeople, SIGN_INS } from './people';
import { addRetiredAccounts } from './retiredAccounts';
import { addFindings } from './review';
import { addSessions } from './sessions';
import { addJobs } from './jobs';
import { addCloud } from './cloud';
import { addTickets } from './tickets';
import { SITES } from './sites';

const PASSWORDS_SETTING = 'DEMO_PASSWORDS';

/** Fills a new installation with made-up data. Every part goes through the models, so it obeys their checks. */
export function fillDemo(context: Context, adminPassword: string): void {
  storeSettings(context, { SAMPLE_DATA: true });
  const passwords = Object.fromEntries(
    SIGN_INS.map(({ username }) => [username, username === 'admin' ? adminPassword : randomPassword()]),
  );
  // Kept, encrypted, so that every start can print them.
  context
    .records('settings')
    .insert({ name: PASSWORDS_SETTING, json: JSON.stringify(context.services.vault.seal(JSON.stringify(passwords))) });
  for (const site of SITES) {
    const organisations = context.records('organisations');
    const values = { name: site.name, comment: 'Sample data' };
    const { id } =
      site === SITES[0]
        ? organisations.update(organisations.get(DEFAULT_ORGANISATION_ID), values)
        : organisations.create(values);
    const home = context.within(id);
    addPeople(home, site, passwords);
    addInventory(home, site);
    addGrants(home);
    addOwners(home);
    addSessions(home);
    addJobs(home);
    addRetiredAccounts(home);
    addCloud(home);
    addEmergency(home);
    addTickets(home);
    addFindings(home);
    addCampaign(home);
  }
  addHistory(context);
  addLeaver(context);
  addDestinations(context);
}

export function demoSignIns(context: Context): string[] {
  const sealed = JSON.parse(context.records('settings').first({ name: PASSWORDS_SETTING })?.json ?? '""') as string;
  const passwords = JSON.parse(context.services.vault.open(sealed)) as Record<string, string>;
  return [
    'This is a demo: every person, host and log entry in it is made up. Sign in as:',
    ...SIGN_INS.map(({ role, username }) => `  ${role.padEnd(20)}${username.padEnd(10)}${passwords[username]}`),
  ];
}
