import { definePage, type Feature } from '@kit/registry/manifest';

export const dashboardFeature: Feature = {
  texts: ['dashboard'],
  pages: [
    definePage('dashboard', {
      path: '/dashboard',
      access: { permission: 'audit' },
      section: 'dashboard',
      keys: 'g>d',
      load: () => import('./DashboardPage'),
    }),
  ],
};
