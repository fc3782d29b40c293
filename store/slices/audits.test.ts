import { auditResources } from '@contract/endpoints/audits';
import { PASSWORD, server } from '@testing/console';
import { testSlices } from '@testing/slices';

let user: string;
beforeAll(async () => {
  server.asSystem((context) => context.records('ftpLogs').insert({ operate: 'Upload', filename: '/tmp/report.txt' }));
  server.asSystem((context) => context.records('forwardLogs').insert({ destination: 'localhost:5432', bytes_sent: 7 }));
  await server.admin.post('/users/groups/', { name: 'team' });
  const other = await server.admin.post('/users/users/', {
    name: 'other',
    username: 'other',
    email: 'other@example.test',
    password_strategy: 'custom',
    password: PASSWORD,
  });
  user = other.id;
});

testSlices(auditResources, {
  views: {
    loginLogs: () => [{}, { username: 'admin', status: true }],
    ftpLogs: () => [{}, { filename: '/tmp/report.txt', operate_display: 'Upload' }],
    forwardLogs: () => [{}, { destination: 'localhost:5432', bytes_sent: 7 }],
    operationLogs: () => [{ action: 'create' }, { resource: 'team' }],
    passwordChangeLogs: () => [{}, { user: 'other(other)' }],
    userChanges: () => [{ user }, { action: 'create', resource: 'other(other)' }],
  },
});
