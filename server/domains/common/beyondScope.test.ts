import { createTestServer } from '@testing/server';
import { Context } from '../../engine/requests/context';
import { callerFor } from '../identity/signIns';
import { allUsers, recordsOfUser, wholeSite } from './beyondScope';

test('the whole site is for the server and for system admins, and a person’s rows are theirs alone', async () => {
  const server = await createTestServer();
  await server.admin.get('/users/profile/');
  server.asSystem((context) => {
    const admin = allUsers(context).named({ username: 'admin' })!;
    const anonymous = new Context(context.services, { ...context.request, method: 'GET' });
    expect(wholeSite(context).isScoped).toBe(false);
    expect(wholeSite(anonymous.as(callerFor(admin, context))).isScoped).toBe(false);
    expect(() => wholeSite(anonymous)).toThrow('may not see');
    expect(() => wholeSite(anonymous.as(callerFor({ ...admin, role: 'Auditor' }, context)))).toThrow('may not see');

    expect(recordsOfUser(anonymous, 'signIns', 'somebody else').erase({ kind: 'token' })).toBe(0);
    expect(recordsOfUser(anonymous, 'signIns', admin.id).count({ kind: 'token' })).toBe(1);
  });
  await server.http.close();
});
