import type { Route } from '../support/routes';

export const routes: Route[] = [
  { path: '/xpack/interface-setting', title: 'Appearance', roles: ['admin'], isLicensed: true },
];
