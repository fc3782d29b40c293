import { LIST, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['auditors', ['GET'], ['gatehouse/histogram/', 'gatehouse/logged-names/']],
  ['auditors', ['POST'], ['gatehouse/commands/:id/reveal/', 'gatehouse/batch-commands/:id/reveal/']],
  ['signedIn', ['POST'], ['gatehouse/tickets/:id/reveal/']],
  ['auditors', LIST, ['gatehouse/users/:user/changes/', 'gatehouse/output/']],
];

export const tables = {
  '/api/v1/gatehouse/commands/': 'commands',
  '/api/v1/gatehouse/batch-commands/': 'batchCommandLogs',
};
