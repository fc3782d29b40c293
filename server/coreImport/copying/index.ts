import { wholeSite } from '../../domains/common/beyondScope';
import type { Context } from '../../engine/requests/context';
import type { CoreOrganisation, CoreData } from '../reading/coreData';
import { copyAssetLoginRules, copyFilters, copyGrants, copyGroups, withheldSystemUsers } from './access';
import { copyAccounts, copySystemUsers } from './accounts';
import type { Copier } from './copier';
import { copyAssets, copyDomains, copyLabels, copyNodes, copyPlatforms, type Site } from './inventory';
import { copyOrganisations, copyUsers } from './people';
import { copyRestrictingSettings } from './settings';
import type { Subject } from './tally';

/** What gives or restricts access by itself. Anything else that the core loses leaves the lists that named it. */
const WITHDRAWN_KINDS = ['gateways', 'assets', 'assetPermissions', 'assetLoginRules', 'commandRules'] as const;

/** What has been deleted on the core is switched off, so that emptying a core never empties this server. */
function withdrawDeleted(context: Context, coreData: CoreData, copier: Copier): void {
  const lists = [
    { kind: 'users' as const, rows: coreData.users },
    { kind: 'loginRules' as const, rows: coreData.loginRules },
    ...WITHDRAWN_KINDS.map((kind) => ({
      kind,
      rows: coreData.organisations.flatMap<{ id: string }>((each) => each[kind]),
    })),
  ];
  for (const { kind, rows } of lists) {
    const present = new Set(rows.map(({ id }) => id));
    for (const id of copier.ledger.coreIds(kind).filter((each) => !present.has(each))) {
      const record = copier.find(context, kind, id);
      if (!record || copier.ledger.get(kind, id)?.given.is_active === false) continue;
      const subject: Subject = { kind, id, name: context.describe(kind, record.id) };
      const records = wholeSite(context).recordsOf(context.modelOf(kind));
      if (kind === 'commandRules') {
        records.remove(record);
        copier.tally.count(subject, 'updated');
        copier.tally.note(subject, 'Deleted, as on the core');
      } else if (copier.copy(records.homeOf(record), subject, { is_active: false })) {
        copier.tally.note(subject, 'Switched off, since the core no longer has it');
      }
    }
  }
}

function copyOrganisation(
  home: Context,
  source: CoreOrganisation,
  coreData: CoreData,
  copier: Copier,
  showProgress: (line: string) => void,
): void {
  const where = coreData.organisations.length > 1 ? ` [${source.row.name}]` : '';
  const site: Site = { home, source, copier, subjectOf: (kind, id, name) => ({ kind, id, name: name + where }) };
  copyGroups(site);
  copyNodes(site);
  copyLabels(site);
  const cutOff = copyDomains(site);
  const wholeFilters = copyFilters(site);
  copySystemUsers(site);
  copyAssets(site, coreData, cutOff, showProgress);
  copyAccounts(site);
  const lostRules = copyAssetLoginRules(site, coreData);
  copyGrants(site, withheldSystemUsers(site, wholeFilters, lostRules));
}

export function copyCoreData(
  context: Context,
  coreData: CoreData,
  copier: Copier,
  showProgress: (line: string) => void,
): void {
  showProgress('Copying organisations and users');
  copyOrganisations(context, coreData, copier);
  copyUsers(context, coreData, copier);
  copyPlatforms(context, coreData, copier);
  copyRestrictingSettings(context, coreData, copier);
  withdrawDeleted(context, coreData, copier);
  for (const source of coreData.organisations) {
    const organisation = copier.find(context, 'organisations', source.row.id);
    if (!organisation) continue;
    showProgress(`Copying the organisation ${source.row.name}`);
    copyOrganisation(context.within(organisation.id), source, coreData, copier, showProgress);
  }
}
