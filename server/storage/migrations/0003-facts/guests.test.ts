import { createTestServer } from '@testing/server';

const NORTH = '11111111-1111-4111-8111-111111111111';

/** `user` joins North now, by somebody's doing, and signs in once afterwards. */
const joinsBy = (actor: string) => `
  insert into organisations (id, name, comment, date_created, created_by) values ('${NORTH}', 'North', '', 0, '');
  insert into organisation_members (id, org, user, role) select 'joined', '${NORTH}', id, 'User' from users where username = 'user';
  create temp table entry as select * from operation_logs order by datetime desc limit 1;
  update entry set id = 'invited', org_id = '${NORTH}', user = '${actor}', action = 'create', datetime = ${Date.now()},
    resource_type = 'organisationMembers', resource_id = 'joined', resource = 'Sample User(user) – North (User)';
  insert into operation_logs select * from entry;
  create temp table sign_in as select * from login_logs where username = 'user' limit 1;
  update sign_in set id = 'later', datetime = ${Date.now() + 1000};
  insert into login_logs select * from sign_in;
  drop table entry;
  drop table sign_in;`;

describe.each([1, 2])('in format %i', (format) => {
  async function upgrade(actor: string) {
    const server = await createTestServer({ upgraded: { format, script: joinsBy(actor) } });
    const north = server.admin.in(NORTH);
    const [[here], [there]] = await Promise.all(
      [server.admin, north].map((each) => each.get('/users/users/?username=user')),
    );
    const signIns = await north.get('/audits/login-logs/?username=user');
    const { count } = await north.get('/audits/login-logs/?limit=1');
    const accountChanges = await north.get(`/gatehouse/users/${here.id}/changes/?resource_type=users`);
    await server.close();
    expect(count).toBe(signIns.length);
    return { isGuest: [here.is_guest, there.is_guest], signIns: signIns.length, accountChanges: accountChanges.length };
  }

  test("somebody whom an organisation's admin invited is a guest, and their past is hidden there", async () => {
    expect(await upgrade('Sample Manager(manager)')).toEqual({ isGuest: [false, true], signIns: 1, accountChanges: 0 });
  });

  test('somebody whom a system admin added belongs to both, so neither admin gains power', async () => {
    const { isGuest, signIns } = await upgrade('Administrator(admin)');
    expect(isGuest).toEqual([false, false]);
    expect(signIns).toBeGreaterThan(1);
  });
});
