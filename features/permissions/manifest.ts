import type { ResourceName } from '@contract/endpoints';
import {
  type Alias,
  crud,
  defineResource,
  type ExtraTab,
  type Feature,
  pageId,
  type TabOn,
} from '@kit/registry/manifest';

const access = { permission: 'admin' } as const;
const section = 'permissions';

const tab = <Name extends ResourceName>(
  resource: Name,
  key: string,
  title: ExtraTab['title'],
  load: NoInfer<TabOn<Name>['load']>,
): TabOn<Name> => ({ resource, key, title, access, load });

const ofCategory = (title: Alias['title'], category: string): Alias => ({
  title,
  page: pageId('applicationPermissions', 'list'),
  query: { branch: `applications_${category}` },
});

export const permissionsFeature: Feature = {
  texts: ['permissions', 'assets', 'applications'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  sectionPaths: { '/perms': section, '/acl': 'acl' },
  cards: [
    { resource: 'users', place: 'left', load: () => import(/* webpackChunkName: "userCards" */ './GrantedCard') },
  ],
  pages: [
    ...defineResource('assetPermissions', {
      findBy: 'search',
      section,
      access,
      keys: 'g>p',
      routes: { ...crud('/perms/asset-permissions'), update: '/perms/asset-permission/:id/update' },
      load: () => import('./assetPermissions/screens'),
    }),
    // The form also answers at the address that every other section's pattern suggests.
    ...defineResource('assetPermissions', {
      access,
      needsContext: true,
      routes: { update: crud('/perms/asset-permissions').update },
      load: () => import('./assetPermissions/screens'),
    }).map((page) => ({ ...page, id: `${page.id}.plural` })),
    ...defineResource('applicationPermissions', {
      findBy: 'search',
      section,
      access,
      routes: crud('/perms/app-permissions'),
      load: () => import('./applicationPermissions/screens'),
    }),
    ...defineResource('assetLoginRules', {
      section: 'acl',
      access: { ...access, licence: true },
      routes: crud('/acl/asset-acl'),
      load: () => import('./assetLoginRules/screens'),
    }),
  ],
  actions: [
    { resource: 'assets', access, load: () => import('./actions/grantUntil') },
    { resource: 'assetPermissions', access, load: () => import('./actions/extendRules') },
    { resource: 'applicationPermissions', access, load: () => import('./actions/extendRules') },
  ],
  aliases: [
    ofCategory('databasePermissions', 'db'),
    ofCategory('clusterPermissions', 'cloud'),
    ofCategory('remoteAppPermissions', 'remote_app'),
  ],
  tabs: [
    tab('users', 'UserGrantedAssets', 'tab.grantedAssets', () => import('./tabs/GrantedAssetsTab')),
    tab('users', 'UserAssetPermissionRules', 'assetPermissions', () => import('./tabs/UserAssetRulesTab')),
    tab('users', 'UserGrantedApplications', 'tab.grantedApplications', () => import('./tabs/GrantedApplicationsTab')),
    tab(
      'users',
      'UserApplicationPermissionRules',
      'applicationPermissions',
      () => import('./tabs/UserApplicationRulesTab'),
    ),
    tab('groups', 'GroupGrantedAssets', 'tab.grantedAssets', () => import('./tabs/GrantedAssetsTab')),
    tab('assets', 'PermUserList', 'tab.ruleHolders', () => import('./tabs/RuleHoldersTab')),
  ],
};
