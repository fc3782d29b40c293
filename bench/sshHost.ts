import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Json } from '@contract/api/json';
import { generateKeyPair } from '../server/adapters/sshKeys';
import { randomPassword } from '../server/domains/identity/passwords';
import { startOpenSsh } from '../testing/openSsh';
import type { Product } from './product';

/** One user may have 50 connections. */
const PEOPLE = 5;

const AUTHORISE = `for user in deploy jump; do
  useradd -m -s /bin/bash -p '*' $user
  install -d -o $user -m 700 /home/$user/.ssh
  echo "$1" >/home/$user/.ssh/authorized_keys
done`;

export interface SshHost {
  folder: string;
  /** For OpenSSH's clients. It names the host as `openssh`, `jumped` and `named`, after the way there. */
  config: string;
  /** What each signs in to the listener with, to get to the host. */
  logins: { username: string; privateKey: string }[];
  /** Runs a script as root on the host. */
  run(script: string): string;
  tidyUp(): Promise<void>;
}

/** An sshd that is also its own jump host, and people who may reach it through Gatehouse. All sign in with Ed25519 keys. */
export async function prepareSshHost(product: Product): Promise<SshHost> {
  const host = await startOpenSsh();
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-ssh-'));
  const name = `bench-${randomBytes(4).toString('hex')}`;
  const made: string[] = [];
  const create = async (path: string, body: Record<string, Json>): Promise<string> => {
    const { id } = await product.call<{ id: string }>(path, { name, ...body });
    made.unshift(`${path}${id}/`);
    return id;
  };
  const addPerson = async (username: string): Promise<{ id: string; username: string; privateKey: string }> => {
    const pair = generateKeyPair(username);
    const password = `${randomPassword()}aA1!`;
    const values = { name: username, username, email: `${username}@example.test`, password };
    const id = await create('users/users/', { ...values, password_strategy: 'custom', need_update_password: false });
    const own = product.token;
    product.token = (await product.call<{ token: string }>('authentication/auth/', { username, password })).token;
    await product.call('gatehouse/public-keys/', { public_key: pair.public });
    product.token = own;
    return { id, username, privateKey: pair.private };
  };
  const people = [];
  for (let index = 0; index < PEOPLE; index += 1) people.push(await addPerson(`${name}-${index}`));
  const hostPair = generateKeyPair('deploy');
  host.run(AUTHORISE, hostPair.public);
  const asset = await create('assets/assets/', { hostname: name, platform: 'Linux', ...host.asset });
  const filter = await create('assets/cmd-filters/', {});
  await product.call(`assets/cmd-filters/${filter}/rules/`, { filter, content: 'reboot' });
  const login = await create('assets/system-users/', {
    username: 'deploy',
    private_key: hostPair.private,
    auto_push: false,
    cmd_filters: [filter],
  });
  const users = people.map(({ id }) => id);
  await create('perms/asset-permissions/', { users, assets: [asset], system_users: [login], actions: ['all'] });

  const file = (base: string, text = ''): string => {
    writeFileSync(join(folder, base), text, { mode: 0o600 });
    return join(folder, base);
  };
  const hostKey = file('host', hostPair.private);
  const ownKey = file('own', people[0]?.privateKey);
  const entry = (alias: string, user: string, port: number, key: string, extra = 'HostName 127.0.0.1'): string =>
    `Host ${alias}\nUser ${user}\nPort ${port}\nIdentityFile ${key}\n${extra}\n`;
  const config = [
    entry('jump', 'jump', host.port, hostKey),
    entry('openssh', 'deploy', host.port, hostKey, 'HostName 127.0.0.1\nProxyJump jump'),
    entry('gatehouse', `${name}-0`, product.sshPort, ownKey),
    entry('jumped', 'deploy', host.port, ownKey, `HostName ${name}\nProxyJump gatehouse`),
    entry('named', `${name}-0@deploy@${name}`, product.sshPort, ownKey),
    `Host *\nUserKnownHostsFile ${file('known_hosts')}\nStrictHostKeyChecking accept-new\nBatchMode yes\nLogLevel ERROR\n`,
  ];
  return {
    folder,
    config: file('config', config.join('')),
    logins: people.map(({ username, privateKey }) => ({ username: `${username}@deploy@${name}`, privateKey })),
    run: host.run,
    async tidyUp() {
      await host.stop();
      rmSync(folder, { recursive: true });
      for (const path of made) (await product.open(path, undefined, 'DELETE')).resume();
    },
  };
}
