import { crud, definePage, defineResource, type Feature, pageId } from '@kit/registry/manifest';

const access = { permission: 'admin' } as const;
const section = 'assets';

const forms = (base: string): { create: string; update: string } => ({
  create: crud(base).create,
  update: crud(base).update,
});

export const assetsFeature: Feature = {
  texts: ['assets'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  sectionPaths: { '/assets': section },
  actions: [{ resource: 'assets', access, load: () => import('./assets/filingActions') }],
  cards: [
    {
      resource: 'assets',
      place: 'top',
      load: () => import(/* webpackChunkName: "assetCards" */ './assets/AssetStatus'),
    },
  ],
  pages: [
    ...defineResource('assets', {
      findBy: 'search',
      section,
      access,
      keys: 'g>a',
      routes: crud('/assets/assets'),
      load: () => import('./assets/screens'),
    }),
    definePage('addHost', {
      path: '/assets/add-host',
      access: { ...access, extension: 'addHost' },
      parent: pageId('assets', 'list'),
      load: () => import('./addHost/AddHostPage'),
    }),
    definePage('hardware', {
      path: '/assets/assets/detail/:id/update',
      access,
      resource: 'assets',
      parent: pageId('assets', 'list'),
      load: () => import('./assets/HardwareForm'),
    }),
    ...defineResource('domains', {
      section,
      access,
      routes: crud('/assets/domains'),
      load: () => import('./domains/screens'),
    }),
    ...defineResource('gateways', {
      access,
      parent: pageId('domains', 'list'),
      routes: forms('/assets/gateways'),
      load: () => import('./gateways/screens'),
    }),
    ...defineResource('systemUsers', {
      findBy: 'search',
      section,
      access,
      keys: 'g>s',
      hasOwnQuery: true,
      routes: crud('/assets/system-users'),
      load: () => import('./systemUsers/screens'),
    }),
    ...defineResource('commandFilters', {
      section,
      access,
      routes: crud('/assets/cmd-filters'),
      load: () => import('./commandFilters/screens'),
    }),
    ...defineResource('commandRules', {
      access,
      parent: pageId('commandFilters', 'list'),
      needsContext: true,
      routes: forms('/assets/command-filter-rules'),
      load: () => import('./commandRules/screens'),
    }),
    ...defineResource('platforms', {
      section,
      access: { permission: 'superAdmin' },
      routes: crud('/assets/platforms'),
      load: () => import('./platforms/screens'),
    }),
    ...defineResource('labels', {
      section,
      access,
      routes: crud('/assets/labels'),
      load: () => import('./labels/screens'),
    }),
  ],
};
