import { definePage, type Feature } from '@kit/registry/manifest';

export const settingsFeature: Feature = {
  texts: ['settings'],
  pages: [
    definePage('settings', {
      path: '/settings',
      section: 'settings',
      access: { permission: 'superAdmin' },
      load: () => import('./SettingsPage'),
    }),
  ],
};
