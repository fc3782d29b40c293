import { answer, confirm, expect, newUser, open, palette, test } from './support/test';
import { runCommand } from './support/gatehouse';

test('an admin offboards somebody, and the command verifies the report @embedded', async ({
  admin: page,
  api,
}, info) => {
  const leaver = await api.post('/users/users/', newUser('departing'));
  const heir = await api.post('/users/users/', newUser('inheriting'));
  await api.post('/users/groups/', { name: 'on-call', users: [leaver.id, heir.id] });
  const [root] = await api.get('/assets/nodes/');
  await api.put(`/gatehouse/nodes/${root.id}/owners/`, { owners: [leaver.id] });

  await open(page, `/users/users/${leaver.id}`);
  await palette(page, 'Offboard');
  await answer(page, 'inheriting');
  await expect(page.getByRole('region', { name: /Handed over to inheriting/ })).toContainText('Node');
  await confirm(page, 'Group: on-call');

  await expect(page.getByRole('row', { name: /on-call/ })).toContainText('Removed');
  expect(await api.get(`/gatehouse/nodes/${root.id}/owners/`)).toMatchObject({ owners: [heir.id] });
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download the signed report' }).click();
  const file = info.outputPath('report.json');
  await (await saving).saveAs(file);
  expect(await runCommand(['verify', file])).toEqual({
    code: 0,
    output: expect.stringContaining('as it was signed: Offboarding of departing'),
  });
});
