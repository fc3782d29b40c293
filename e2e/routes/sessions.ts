import { AUDITORS, type Role, type Route } from '../support/routes';

const roles: Role[] = ['admin'];

export const routes: Route[] = [
  { path: '/dashboard', title: 'Dashboard', roles: AUDITORS },
  { path: '/audits/ftp-log', title: 'File transfers', roles: AUDITORS },
  { path: '/audits/forward-log', title: 'Forwarded ports', roles: AUDITORS, onCore: 'absent' },
  { path: '/audits/trail', title: 'Audit trail', roles: AUDITORS, onCore: 'absent' },
  { path: '/terminal/sessions', title: 'Sessions', roles: AUDITORS },
  { path: '/terminal/sessions/:id', records: '/terminal/sessions/', roles: AUDITORS },
  { path: '/terminal/commands', title: 'Commands', roles: AUDITORS },
  { path: '/terminal/output', title: 'Output', roles: AUDITORS, onCore: 'absent' },
  { path: '/terminal/terminal', title: 'Terminals', roles },
  ...[':id', ':id/update'].map((part): Route => ({
    path: `/terminal/terminal/${part}`,
    records: '/terminal/terminals/',
    roles,
    onCore: 'untried',
  })),
  { path: '/terminal/storages', roles },
  { path: '/terminal/storages/replay-storage/create?type=swift', roles },
  {
    path: '/terminal/storages/replay-storage/:id/update',
    records: '/terminal/replay-storages/',
    roles,
    onCore: 'untried',
  },
  { path: '/terminal/storages/command-storage/create?type=es', roles },
  {
    path: '/terminal/storages/command-storage/:id/update',
    records: '/terminal/command-storages/',
    roles,
    onCore: 'untried',
  },
  { path: '/xpack/system-monitor', title: 'System monitor', roles, isLicensed: true },
];
