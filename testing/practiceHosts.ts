import { server } from './console';
import { newAsset, newSystemUser } from './server';

export const HOST_PASSWORD = 'host-secret-1';

/** SSH hosts on loopback in the node Practice, and the system user `practice` that they accept. */
export async function addPracticeHosts(...hostnames: string[]) {
  const { admin } = server;
  const node = await admin.post('/assets/nodes/', { value: 'Practice' });
  const login = await admin.post('/assets/system-users/', newSystemUser('practice', { sftp_root: 'home' }));
  const hosts = [];
  for (const hostname of hostnames) {
    const port = await server.startHost(hostname, HOST_PASSWORD);
    const place = { ip: '127.0.0.1', protocols: [`ssh/${port}`], nodes: [node.id] };
    hosts.push({ ...(await admin.post('/assets/assets/', newAsset(hostname, place))), port });
  }
  return {
    node,
    login,
    hosts,
    grant: (user: { id: string }, extra = {}) =>
      admin.post('/perms/asset-permissions/', {
        name: `For ${user.id}`,
        users: [user.id],
        nodes: [node.id],
        system_users: [login.id],
        ...extra,
      }),
  };
}
