import { server } from './console';
import { addPerson } from './people';
import { newAsset, newSystemUser, newUser } from './server';

/** Records whose names are hard to tell apart, an auditor, and `dev2`, who holds db-01 as deploy. */
export async function addSentenceEstate() {
  const api = server.admin;
  const names = [
    'db-01',
    'db-010',
    'web-01',
    'web-02',
    'nova',
    'delete',
    '14d',
    'on',
    '订单库',
    'web服务器',
    'build box',
  ];
  const assets = await api.post('/assets/assets/', [
    ...names.map((name, index) => newAsset(name, { ip: `192.0.2.${index + 1}` })),
    newAsset('twin-a', { ip: '192.0.2.99' }),
    newAsset('twin-b', { ip: '192.0.2.99' }),
    newAsset('six', { ip: '2001:db8::1' }),
    // More than one answer holds, and all of them sort before the one that is meant.
    ...Array.from({ length: 25 }, (_, index) => newAsset(`a-node-${index}`, { ip: '198.51.100.1' })),
    newAsset('node', { ip: '198.51.100.2' }),
  ]);
  const hosts = Object.fromEntries(assets.map((asset) => [asset.hostname, asset]));
  const users = await api.post('/users/users/', [
    newUser('dev1'),
    newUser('nova'),
    newUser('user'),
    newUser('zhangsan', { name: '张三' }),
    newUser('zhangsanfeng', { name: '张三丰' }),
    newUser('pobrien', { name: "Pat O'Brien" }),
    newUser('kim@example.test', { name: 'Kim Lee', email: 'kim@example.test' }),
    newUser('wei1', { name: 'Li Wei' }),
    newUser('wei2', { name: 'Li Wei' }),
  ]);
  const people = Object.fromEntries(users.map((user) => [user.username, user]));
  people.dev2 = await addPerson('dev2');
  people.auditor = await addPerson('auditor', { role: 'Auditor' });
  const [deploy, root] = await api.post('/assets/system-users/', [
    newSystemUser('deploy', { username: 'deploy' }),
    newSystemUser('Superuser', { username: 'root' }),
  ]);
  const [prod] = await api.post('/assets/labels/', [
    { name: 'env', value: 'prod' },
    { name: 'env', value: 'test' },
    { name: '环境', value: '生产' },
  ]);
  await api.post('/users/groups/', { name: 'on-call' });
  await api.post('/assets/nodes/', { value: 'staging' });
  const held = { name: 'held', users: [people.dev2.id], assets: [hosts['db-01'].id], system_users: [deploy.id] };
  await api.post('/perms/asset-permissions/', held);
  return { hosts, people, deploy, root, prod };
}
