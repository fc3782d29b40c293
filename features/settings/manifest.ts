import type { Access } from '@kit/registry/access';
import { definePage, defineResource, type Feature } from '@kit/registry/manifest';

const access: Access = { permission: 'superAdmin' };

export const settingsFeature: Feature = {
  texts: ['settings', 'schedule', 'messages'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  pages: [
    definePage('settings', {
      path: '/settings',
      section: 'settings',
      access,
      keys: 'g>i',
      load: () => import('./SettingsPage'),
    }),
    ...defineResource('groupMappings', {
      section: 'users',
      access: { ...access, extension: 'groupMappings' },
      routes: { list: '/users/group-mappings' },
      load: () => import('./groupMappings/screens'),
    }),
    definePage('branding', {
      path: '/xpack/interface-setting',
      section: 'platform',
      access: { ...access, licence: true },
      load: () => import('./branding/BrandingPage'),
    }),
  ],
  // A system admin is warned in the user area too, so the banner goes by the profile and not by the tab's role.
  parts: [
    {
      id: 'licence',
      place: 'banner',
      access: { permission: 'everyone' },
      load: () => import('./licence/LicenceBanner'),
    },
  ],
  indexes: [{ access, load: () => import('./paletteIndex') }],
};
