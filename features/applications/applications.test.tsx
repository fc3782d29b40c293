import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newAsset } from '@testing/server';
import {
  all,
  click,
  confirm,
  field,
  fill,
  find,
  input,
  palette,
  pick,
  pointAt,
  press,
  row,
  rows,
  save,
  see,
  textOn,
  until,
} from '@testing/user';

const { admin } = server;

const stored = (name: string, type: string) => admin.get(`/applications/applications/?name=${name}&type=${type}`);

test('a database is made as the chosen type, refuses an impossible port, and keeps its type when edited', async () => {
  await openConsole('/applications/databases');
  await click('button', 'Create');
  await click('menuitem', 'New for PostgreSQL');
  expect(await input('attrs.port')).toHaveDisplayValue('5432');
  await fill({ name: 'Orders', 'attrs.host': '192.0.2.9', 'attrs.database': 'orders', 'attrs.port': 70000 });
  await save();
  await see('65535', await field('attrs.port'));
  expect(await stored('Orders', 'postgresql')).toEqual([]);
  await fill({ 'attrs.port': 5433 });
  await save();
  await pointAt('Orders');
  await press('e');
  await fill({ 'attrs.database': 'sales' });
  await save();
  await row('sales');
  expect(await stored('Orders', 'postgresql')).toMatchObject([
    { category: 'db', type: 'postgresql', attrs: { host: '192.0.2.9', port: 5433, database: 'sales' } },
  ]);
});

test('a cluster is listed apart from the databases, cannot take the name of one, and is deleted', async () => {
  const attrs = { host: '192.0.2.9', port: 3306, database: 'stock' };
  await admin.post('/applications/applications/?type=mysql', { name: 'Stock', category: 'db', type: 'mysql', attrs });
  await openConsole('/applications/kubernetes/create');
  await fill({ name: 'Stock', 'attrs.cluster': 'https://192.0.2.7:6443' });
  await save();
  await see('already in use', await field('name'));
  await fill({ name: 'Staging' });
  await save();
  await rows('Staging');
  await pointAt('https://192.0.2.7:6443');
  await palette('Delete');
  await confirm('Staging');
  await rows();
  expect(await stored('Staging', 'k8s')).toEqual([]);
});

test("a remote app is offered only Windows hosts, and starts from its program's usual path", async () => {
  const [desk] = await admin.post('/assets/assets/', [newAsset('desk', { platform: 'Windows' }), newAsset('shell')]);
  await openConsole('/applications/remote-apps/create?type=chrome');
  expect(await input('attrs.path')).toHaveDisplayValue(/chrome\.exe$/);
  await fill({ name: 'Kiosk' });
  await click(await input('attrs.asset'));
  await until(() => expect(all('option').map(textOn)).toEqual(['desk']));
  await pick('attrs.asset', 'desk');
  await save();
  expect(await find('link', 'desk', await row('Kiosk'))).toHaveAttribute('href', expect.stringContaining(desk.id));
});
