import { SERVER_PAGES } from '@contract/api/http';
import { definePage, type Feature, type Page } from '@kit/registry/manifest';

const everyone = { permission: 'everyone' } as const;
const use = { permission: 'use' } as const;

const myApps = (kind: 'MyRemoteApps' | 'MyDatabases' | 'MyClusters'): Pick<Page, 'section' | 'load'> => ({
  section: 'myApps',
  load: async () => ({ default: (await import('./myApps/screens'))[kind] }),
});

export const personalFeature: Feature = {
  texts: ['personal', 'users', 'permissions', 'applications'],
  sectionPaths: { '/apps': 'myApps' },
  pages: [
    definePage('myAssets', {
      path: '/',
      access: use,
      section: 'myAssets',
      keys: 'g>a',
      load: () => import('./myAssets/MyAssets'),
    }),
    definePage('myRemoteApps', {
      path: '/apps/remoteapp',
      access: { ...use, licence: true },
      ...myApps('MyRemoteApps'),
    }),
    definePage('myDatabases', { path: '/apps/database', access: use, ...myApps('MyDatabases') }),
    definePage('myClusters', { path: '/apps/kubernetes', access: use, ...myApps('MyClusters') }),
    definePage('profile', { path: '/users/profile', access: everyone, load: () => import('./profile/ProfilePage') }),
    definePage('firstLogin', {
      path: '/users/first-login/personal-information-improvement',
      access: everyone,
      load: () => import('./firstLogin/FirstLoginPage'),
    }),
    definePage('guide', {
      path: '/users/first-login/guide',
      access: everyone,
      load: () => import('./firstLogin/GuidePage'),
    }),
  ],
  actions: [{ resource: 'assets', access: everyone, load: () => import('./connectToAsset') }],
  indexes: [
    {
      access: { ...use, licence: true, setting: 'TICKETS_ENABLED' },
      isSearch: true,
      load: () => import('./myAssets/lacking'),
    },
  ],
  parts: [{ id: 'connect', place: 'header', access: everyone, load: () => import('./ConnectCommand') }],
  links: [
    {
      id: 'webTerminal',
      title: { key: 'webTerminal' },
      href: SERVER_PAGES.webTerminal,
      service: 'terminal',
      access: use,
      section: 'webTerminal',
    },
    {
      id: 'fileManager',
      title: { key: 'fileManager' },
      href: SERVER_PAGES.fileManager,
      service: 'fileManager',
      access: use,
      section: 'fileManager',
    },
  ],
};
