import { ALL, LIST, type RoleRow } from '../roleRows';

const tasks = 'xpack/cloud/sync-instance-tasks/';

export const rows: RoleRow[] = [
  ['admins', [...ALL, 'GET :id/test-connective/'], ['xpack/cloud/accounts/']],
  ['admins', [...ALL, 'GET :id/run/', 'DELETE :id/released-assets/'], [tasks]],
  ['admins', LIST, [`${tasks}:syncTask/history/`, `${tasks}:syncTask/instances/`]],
  ['admins', ['GET'], ['xpack/cloud/regions/']],
];

export const tables = { syncTask: 'syncTasks' };
