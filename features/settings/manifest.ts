import type { Access } from '@kit/registry/access';
import { definePage, type Feature } from '@kit/registry/manifest';

const access: Access = { permission: 'superAdmin' };

export const settingsFeature: Feature = {
  texts: ['settings', 'schedule', 'messages'],
  pages: [
    definePage('settings', {
      path: '/settings',
      section: 'settings',
      access,
      keys: 'g>i',
      load: () => import('./SettingsPage'),
    }),
    definePage('branding', {
      path: '/xpack/interface-setting',
      section: 'platform',
      access: { ...access, licence: true },
      load: () => import('./branding/BrandingPage'),
    }),
  ],
  parts: [{ id: 'licence', place: 'banner', access, load: () => import('./licence/LicenceBanner') }],
  indexes: [{ access, load: () => import('./paletteIndex') }],
};
