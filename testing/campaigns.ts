import { eventually, newAsset, newSystemUser, newUser, type TestServer } from './server';

export const DAY = 24 * 60 * 60 * 1000;

let count = 0;

/**
 * An organisation in which olga owns Prod and oscar owns Test. The group Ops (ann and bob) holds the root node by the
 * rule "everything", and Test also by the rule "testing".
 */
export async function addOwnedEstate(server: TestServer) {
  const suffix = (count += 1);
  const org = await server.admin.post('/orgs/orgs/', { name: `Reviewed ${suffix}` });
  const api = server.admin.in(org.id);
  const addPerson = async (name: string, extra = {}) => {
    const { id, username } = await api.post('/users/users/', newUser(`${name}${suffix}`, { name, ...extra }));
    const own = await server.signIn(username);
    await own.patch('/users/profile/', { is_first_login: false });
    return { id, username, api: own };
  };
  const ann = await addPerson('ann');
  const bob = await addPerson('bob');
  const olga = await addPerson('olga');
  const oscar = await addPerson('oscar');
  const ops = await api.post('/users/groups/', { name: 'Ops', users: [ann.id, bob.id] });
  const [root] = await api.get('/assets/nodes/');
  const addNode = async (value: string, owner: { id: string }) => {
    const node = await api.post(`/assets/nodes/${root.id}/children/`, { value });
    await api.put(`/gatehouse/nodes/${node.id}/owners/`, { owners: [owner.id] });
    const host = await api.post('/assets/assets/', newAsset(`${value.toLowerCase()}-1`, { nodes: [node.id] }));
    return { id: node.id, host: host.id };
  };
  const prod = await addNode('Prod', olga);
  const test = await addNode('Test', oscar);
  const deploy = await api.post('/assets/system-users/', newSystemUser('deploy'));
  const grant = (name: string, values: object) =>
    api.post('/perms/asset-permissions/', { name, system_users: [deploy.id], actions: ['all'], ...values });
  await grant('everything', { user_groups: [ops.id], nodes: [root.id] });
  await grant('testing', { user_groups: [ops.id], nodes: [test.id] });
  const hostsOf = async ({ id }: { id: string }) =>
    (await api.get(`/perms/users/${id}/assets/`)).map(({ hostname }) => hostname).sort();
  async function start(values = {}) {
    const date_due = new Date(server.services.clock() + 14 * DAY).toISOString();
    const { id } = await api.post('/gatehouse/campaigns/', { name: 'Winter', date_due, ...values });
    const path = `/gatehouse/campaigns/${id}/`;
    await eventually(async () => expect((await api.get(path)).state).toBe('open'));
    return { id, path };
  }
  return { org, api, addPerson, ann, bob, olga, oscar, ops, root, prod, test, grant, hostsOf, start };
}
