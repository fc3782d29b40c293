import { AUDITORS, type Route } from '../support/routes';

const roles = AUDITORS;
const aboutUser = (path: string): Route => ({ path, roles, records: '/users/users/?username=user' });

export const routes: Route[] = [
  { path: '/review/access', title: 'Who has access', roles },
  { path: '/review/why-not', title: 'Connection check', roles },
  { path: '/review/findings', title: 'Findings', roles },
  { path: '/review/tester', title: 'Rule tester', roles },
  { path: '/review/timeline', title: 'Timeline', roles },
  { path: '/review/evidence', title: 'Evidence', roles },
  { path: '/review/audit-pack', title: 'Audit pack', roles, onCore: 'absent' },
  aboutUser('/review/access?user=:id'),
  aboutUser('/review/timeline?user=:id'),
];
