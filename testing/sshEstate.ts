import { randomBytes } from 'node:crypto';
import { startOpenSsh } from './openSsh';
import { createTestServer, eventually, newAsset, newSystemUser } from './server';
import { startListener } from './sshListener';

/** A server with its SSH listener, and a real sshd behind it that has the accounts `deploy` and `other`. */
export async function startSshEstate() {
  const host = await startOpenSsh();
  const server = await createTestServer();
  const { admin } = server;
  const listener = await startListener(server);
  host.addUser('deploy', 'host-secret-1', 'sudo');
  host.addUser('other', 'other-secret-2');
  await listener.addKey(admin);
  const me = (await admin.get('/users/profile/')).id;
  const filter = (await admin.post('/assets/cmd-filters/', { name: 'careful' })).id;
  const addRule = (rule: object) => admin.post(`/assets/cmd-filters/${filter}/rules/`, { filter, ...rule });
  await addRule({ content: 'rmdir' });
  const addSystemUser = async (name: string, extra = {}): Promise<string> =>
    (
      await admin.post(
        '/assets/system-users/',
        newSystemUser(name, { cmd_filters: [filter], sftp_root: 'home', ...extra }),
      )
    ).id;
  const deploy = await addSystemUser('deploy');

  /** The same sshd under a new name, so that its grant and its logs are one test's own. */
  async function addHost(grantValues = {}, { account = 'deploy', systemUser = deploy, on = host } = {}) {
    const name = `web-${randomBytes(3).toString('hex')}`;
    const { id } = await admin.post('/assets/assets/', newAsset(name, on.asset));
    const values = { name, users: [me], assets: [id], system_users: [systemUser], actions: ['all'], ...grantValues };
    const grant = `/perms/asset-permissions/${(await admin.post('/perms/asset-permissions/', values)).id}/`;
    const address = `admin@${account}@${name}@gatehouse`;
    const rows = (path: string, order: string) => admin.get(`${path}?asset_id=${id}&order=${order}`);
    const sessions = () => rows('/terminal/sessions/', 'date_start');
    return {
      id,
      name,
      grant,
      address,
      ssh: (command: string | undefined, given = {}, ...flags: string[]) =>
        listener.ssh([...flags, address, ...(command === undefined ? [] : [command])], given),
      beginSsh: (command: string | undefined, ...flags: string[]) =>
        listener.beginSsh([...flags, address, ...(command === undefined ? [] : [command])]),
      sessions,
      /** Waits until it is under Live. */
      live: (kind: string) =>
        eventually(async () => {
          const found = (await sessions()).find((session) => session.kind === kind && !session.is_finished);
          expect(found).toBeDefined();
          return found;
        }),
      commands: () => rows('/terminal/commands/', 'timestamp'),
      /** Sorted, as in `Upload /tmp/a ok`. */
      transfers: async () =>
        (await rows('/audits/ftp-logs/', 'date_start'))
          .map(({ operate, filename, is_success }) => `${operate} ${filename} ${is_success ? 'ok' : 'failed'}`)
          .sort(),
      forwards: () => rows('/gatehouse/forward-logs/', 'date_start'),
    };
  }

  return {
    host,
    server,
    admin,
    listener,
    me,
    deploy,
    addRule,
    addSystemUser,
    addHost,
    /** One whose system user is `other`, reached with `su` from `deploy`. */
    addSwitchedHost: async () => {
      const values = { username: 'other', password: 'other-secret-2', su_enabled: true, su_from: deploy };
      const systemUser = await addSystemUser(`other-${randomBytes(3).toString('hex')}`, values);
      return addHost({}, { account: 'other', systemUser });
    },
    terminate: (session: { id: string }) => admin.post('/terminal/tasks/kill-session/', [session.id]),
    async stop() {
      listener.stop();
      await server.close();
      await host.stop();
    },
  };
}

export type SshEstate = Awaited<ReturnType<typeof startSshEstate>>;
