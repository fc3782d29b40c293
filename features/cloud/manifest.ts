import { crud, definePage, defineResource, type Feature } from '@kit/registry/manifest';

const access = { permission: 'admin', licence: true } as const;
const base = '/xpack/cloud';

export const cloudFeature: Feature = {
  texts: ['cloud', 'assets', 'schedule'],
  pages: [
    definePage('cloud', { path: base, section: 'platform', access, load: () => import('./CloudCentre') }),
    ...defineResource('cloudAccounts', {
      access,
      parent: 'cloud',
      routes: { ...crud(`${base}/account`), detail: `${base}/accounts/:id` },
      load: () => import('./accounts/screens'),
    }),
    ...defineResource('syncTasks', {
      access,
      parent: 'cloud',
      routes: crud(`${base}/sync-instance-tasks`),
      load: () => import('./tasks/screens'),
    }),
  ],
};
