import type { SystemUserRow } from '@contract/endpoints/assets';
import { defineResource, type Feature, pageId } from '@kit/registry/manifest';

const access = { permission: 'admin' } as const;
const shared = { section: 'accounts', access: { ...access, licence: true } } as const;

const isForHosts = (systemUser: SystemUserRow): boolean => systemUser.is_asset_protocol === true;
const isForApplications = (systemUser: SystemUserRow): boolean => !isForHosts(systemUser);

export const accountsFeature: Feature = {
  texts: ['accounts'],
  sectionPaths: { '/accounts': 'accounts' },
  pages: [
    ...defineResource('accounts', {
      ...shared,
      routes: { list: '/accounts/asset-accounts' },
      load: () => import('./accounts/screens'),
    }),
    ...defineResource('applicationAccounts', {
      ...shared,
      routes: { list: '/accounts/application-accounts' },
      load: () => import('./applicationAccounts/screens'),
    }),
    ...defineResource('retiredAccounts', {
      section: 'accounts',
      // No licence is asked for, since this is the only way to what these accounts hold.
      access: { ...access, extension: 'machineAccounts' },
      routes: { list: '/accounts/retired-accounts' },
      load: () => import('./retiredAccounts/screens'),
    }),
  ],
  aliases: [{ title: 'vault', page: pageId('accounts', 'list') }],
  tabs: [
    { resource: 'assets', key: 'Account', title: 'accounts', access, load: () => import('./accounts/AccountsTab') },
    {
      resource: 'systemUsers',
      key: 'AccountList',
      title: 'accounts',
      access,
      when: isForHosts,
      load: () => import('./accounts/AccountsTab'),
    },
    {
      resource: 'systemUsers',
      key: 'AppList',
      title: 'tab.applications',
      access,
      when: isForApplications,
      load: () => import('./applicationAccounts/ApplicationsTab'),
    },
    {
      resource: 'systemUsers',
      key: 'AppAccountList',
      title: 'applicationAccounts',
      access,
      when: isForApplications,
      load: () => import('./applicationAccounts/AccountsTab'),
    },
  ],
};
