import { ALL, LIST, READ, type RoleRow } from '../roleRows';

export const rows: RoleRow[] = [
  ['signedIn', ['GET assets/:asset/commands/', 'GET config/'], ['gatehouse/ssh/']],
  ['signedIn', ['GET logins/', 'GET shell/', 'GET files/'], ['gatehouse/terminal/assets/:asset/']],
  [
    'signedIn',
    ['GET', 'GET content/', 'POST content/', 'POST folder/', 'POST rename/', 'POST remove/'],
    ['gatehouse/terminal/files/:connection/'],
  ],
  ['signedIn', ['GET :id/resume/'], ['gatehouse/terminal/sessions/']],
  ['auditors', ['GET :id/recording/', 'GET :id/watch/'], ['gatehouse/terminal/sessions/']],
  ['auditors', ['GET'], ['terminal/sessions/:id/replay/download/']],
  [
    'auditors',
    LIST,
    [
      'audits/login-logs/',
      'audits/ftp-logs/',
      'gatehouse/forward-logs/',
      'audits/operate-logs/',
      'audits/password-change-logs/',
      'terminal/commands/',
    ],
  ],
  ['auditors', READ, ['terminal/sessions/']],
  ['auditors', ['GET'], ['index/', 'terminal/command-storages/tree/']],
  ['admins', ['POST'], ['terminal/tasks/kill-session/']],
  ['systemAdmins', LIST, ['terminal/session-join-records/']],
  ['systemAdmins', ALL, ['terminal/terminals/', 'terminal/replay-storages/', 'terminal/command-storages/']],
  [
    'systemAdmins',
    ['GET'],
    [
      'terminal/components/metrics/',
      'terminal/replay-storages/:id/test-connective/',
      'terminal/command-storages/:id/test-connective/',
    ],
  ],
];

export const tables = { '/api/v1/gatehouse/terminal/sessions/': 'sessions' };
