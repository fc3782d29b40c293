import { ALL, DELETE, LIST, READ, type RoleRow } from '../roleRows';

const plans = (...paths: string[]) => paths.map((path) => `xpack/change-auth-plan/${path}/`);

export const tables = { assetPlan: 'assetPlans', appPlan: 'appPlans' };

export const rows: RoleRow[] = [
  ['admins', [...READ, ...DELETE, 'GET :id/run/'], ['ops/tasks/']],
  ['admins', ['POST :id/tasks/'], ['assets/assets/', 'assets/nodes/', 'assets/system-users/']],
  ['admins', ['POST'], ['assets/assets/tasks/']],
  ['admins', ['POST :id/verify/', 'POST tasks/'], ['assets/accounts/']],
  ['admins', ['POST'], ['assets/nodes/check_assets_amount_task/', 'assets/gateways/:id/test-connective/']],
  ['admins', ALL, ['xpack/gathered-user/tasks/', ...plans('plan', 'app-plan')]],
  ['admins', [...LIST, 'POST'], ['xpack/gathered-user/task-executions/']],
  ['admins', LIST, plans('plan/:assetPlan/assets', 'app-plan/:appPlan/systemusers')],
  [
    'admins',
    ['PATCH'],
    plans('plan/:id/asset/add', 'plan/:id/asset/remove', 'plan/:id/nodes', 'app-plan/:id/systemusers'),
  ],
  ['admins', [...READ, 'POST'], plans('plan-execution', 'app-plan-execution')],
  ['admins', [...LIST, 'PUT :id/'], plans('plan-execution-subtask', 'app-plan-execution-subtask')],
  ['admins', READ, ['ops/adhoc/', 'ops/adhoc-executions/']],
  ['admins', LIST, ['assets/gathered-users/']],
  ['admins', [...LIST, ...DELETE, 'POST :id/accept/'], ['gatehouse/host-keys/']],
  ['auditors', LIST, ['audits/command-execution-logs/', 'audits/command-executions-hosts-relations/']],
  ['signedIn', [...READ, 'POST'], ['ops/command-executions/']],
  ['signedIn', ['GET'], ['ops/celery/task/:id/log/', '/ws/ops/tasks/log/']],
  ['signedIn', ['POST'], ['gatehouse/jobs/:id/stop/']],
  ['systemAdmins', LIST, ['gatehouse/jobs/']],
  ['systemAdmins', ['GET'], ['/core/flower/']],
];
