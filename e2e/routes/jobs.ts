import { ADMINS, AUDITORS, crud, EVERYONE, type Route } from '../support/routes';

const licensed = { roles: ADMINS, isLicensed: true, onCore: 'untried' as const };
const PLANS = '/accounts/change-auth-plan';

export const routes: Route[] = [
  { path: '/ops/tasks', roles: ADMINS, title: 'Tasks' },
  { path: '/ops/tasks/:id', records: '/ops/tasks/', roles: ADMINS, onCore: 'untried' },
  { path: '/ops/adhoc/:id', records: '/ops/adhoc/', roles: ADMINS, onCore: 'untried' },
  { path: '/ops/executions/:id', records: '/ops/adhoc-executions/', roles: ADMINS, onCore: 'untried' },
  { path: '/ops/command-executions/create', roles: ADMINS },
  { path: '/command-executions', roles: ['user'] },
  { path: '/ops/queue', roles: ['admin'], onCore: 'absent' },
  { path: '/assets/add-host', roles: ADMINS, onCore: 'absent' },
  { path: '/assets/host-keys', roles: ADMINS, title: 'Host keys', onCore: 'absent' },
  { path: '/audits/command-execution-log', roles: AUDITORS, title: 'Batch commands' },
  ...['celery', 'task'].map((part): Route => ({
    path: `/ops/${part}/task/:id/log`,
    records: '/ops/adhoc-executions/',
    roles: EVERYONE,
    onCore: 'untried',
  })),
  { path: '/accounts/gathered-user', title: 'Gathered users', ...licensed },
  ...crud('/accounts/gathered-user/tasks', undefined, '/xpack/gathered-user/tasks/', licensed),
  { path: PLANS, title: 'Change-auth plans', ...licensed },
  ...['plan', 'app-plan'].flatMap((kind) => [
    ...crud(`${PLANS}/${kind}`, undefined, `/xpack/change-auth-plan/${kind}/`, licensed),
    { path: `${PLANS}/${kind}-execution/:id`, records: `/xpack/change-auth-plan/${kind}-execution/`, ...licensed },
  ]),
];
