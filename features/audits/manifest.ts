import { definePage, defineResource, type Feature } from '@kit/registry/manifest';

const shared = { section: 'audits', access: { permission: 'audit' }, hasOwnQuery: true } as const;

export const auditsFeature: Feature = {
  texts: ['audits'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  sectionPaths: { '/audits': 'audits' },
  commands: [{ access: shared.access, load: () => import('./logCommands') }],
  pages: [
    ...defineResource('loginLogs', {
      ...shared,
      keys: 'g>l',
      routes: { list: '/audits/login-log' },
      load: () => import('./loginLogs/screens'),
    }),
    ...defineResource('ftpLogs', {
      ...shared,
      routes: { list: '/audits/ftp-log' },
      load: () => import('./ftpLogs/screens'),
    }),
    ...defineResource('forwardLogs', {
      ...shared,
      access: { permission: 'audit', extension: 'portForwarding' },
      routes: { list: '/audits/forward-log' },
      load: () => import('./forwardLogs/screens'),
    }),
    ...defineResource('operationLogs', {
      ...shared,
      routes: { list: '/audits/operate-log' },
      load: () => import('./operationLogs/screens'),
    }),
    ...defineResource('passwordChangeLogs', {
      ...shared,
      routes: { list: '/audits/password-change-log' },
      load: () => import('./passwordChangeLogs/screens'),
    }),
    definePage('auditTrail', {
      section: 'audits',
      access: { permission: 'audit', extension: 'auditTrail' },
      path: '/audits/trail',
      load: () => import('./trail/TrailPage'),
    }),
  ],
};
