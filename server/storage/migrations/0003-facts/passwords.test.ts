import { createTestServer } from '@testing/server';

const stored = (user: number, admin: number) => `
  delete from settings where name like '%PASSWORD_MIN_LENGTH';
  insert into settings (id, name, json) values
    ('a', 'SECURITY_PASSWORD_MIN_LENGTH', '${user}'), ('b', 'SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH', '${admin}');`;

const CHOSEN = `
  update operation_logs
  set resource_type = 'settings', changes = '{"SECURITY_PASSWORD_MIN_LENGTH":{"old":"8","new":"6"}}'
  where rowid = (select min(rowid) from operation_logs);`;

test.each([
  [1, 'never saved', '', [12, 12]],
  [2, 'saved along with other settings', stored(6, 6), [12, 12]],
  [2, 'raised', stored(8, 20), [8, 20]],
  [2, 'lowered on purpose', stored(6, 6) + CHOSEN, [6, 12]],
])('the minimum length of format %i, %s', async (format, _, script, expected) => {
  const server = await createTestServer({ upgraded: { format, script } });
  const settings = await server.admin.get('/settings/setting/?category=security');
  expect([settings.SECURITY_PASSWORD_MIN_LENGTH, settings.SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH]).toEqual(expected);
  await server.close();
});
