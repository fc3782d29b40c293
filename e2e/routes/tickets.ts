import { EVERYONE, type Route } from '../support/routes';

// A ticket shows only to those who take part in it. All four of the demo's people take part in the one named here.
export const routes: Route[] = [
  ...[
    '/tickets',
    '/tickets/tickets',
    '/tickets/queue',
    '/tickets/tickets/request-asset-perm/create',
    '/tickets/tickets/request-application-perm/create',
  ].map((path) => ({ path, roles: EVERYONE, isLicensed: true })),
  { path: '/tickets/mine', roles: ['user'], isLicensed: true, title: 'My requests' },
  ...['', 'request-asset-perm/', 'request-application-perm/', 'login-asset-confirm/', 'command-confirm/'].map(
    (part) => ({
      path: `/tickets/tickets/${part}:id`,
      records: '/tickets/tickets/?title=Compare refund totals',
      roles: EVERYONE,
      isLicensed: true,
    }),
  ),
  ...['/tickets/tickets/flow/:id', '/tickets/flows/:id/update', '/tickets/flows/create'].map((path): Route => ({
    path,
    records: '/tickets/flows/',
    roles: ['admin'],
    isLicensed: true,
  })),
];
