import type { Route } from '../support/routes';

export const routes: Route[] = [
  { path: '/settings', title: 'Settings', roles: ['admin'] },
  { path: '/xpack/interface-setting', title: 'Appearance', roles: ['admin'], isLicensed: true, onCore: 'untried' },
];
