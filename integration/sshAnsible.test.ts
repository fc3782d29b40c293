import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@testing/server';
import { type SshEstate, startSshEstate } from '@testing/sshEstate';

jest.setTimeout(300_000);

let estate: SshEstate;
beforeAll(async () => (estate = await startSshEstate()));
afterAll(() => estate?.stop());

async function play(web, tasks: object[], account = 'deploy') {
  const { folder, config, run } = estate.listener;
  const playbook = join(folder, 'playbook.yml');
  const vars = { ansible_python_interpreter: '/usr/bin/python3', ansible_become_password: 'host-secret-1' };
  writeFileSync(playbook, JSON.stringify([{ hosts: 'all', gather_facts: false, remote_user: account, vars, tasks }]));
  const env = {
    ANSIBLE_PIPELINING: '1',
    ANSIBLE_SSH_ARGS: `-F ${config} -J admin@gatehouse -o ControlMaster=auto -o ControlPersist=60s`,
    ANSIBLE_SSH_CONTROL_PATH_DIR: folder,
  };
  // Ansible refuses input and output that do not block.
  return run('sh', ['-c', 'ansible-playbook -i "$1," "$2" </dev/null 2>&1 | cat', 'sh', web.name, playbook], { env });
}

test('a playbook of 20 tasks runs with pipelining, on one connection that is logged and can be terminated', async () => {
  const web = await estate.addHost();
  const { folder } = estate.listener;
  const app = '/home/deploy/app';
  writeFileSync(join(folder, 'greet.sh'), '#!/bin/sh\necho "hello $1"\n');
  writeFileSync(join(folder, 'settings.j2'), 'host={{ inventory_hostname }}\n');
  const tasks = [
    { ping: {} },
    { file: { path: app, state: 'directory' } },
    { copy: { content: 'never rmdir this\n', dest: `${app}/note` } },
    { template: { src: 'settings.j2', dest: `${app}/settings` } },
    { lineinfile: { path: `${app}/settings`, line: 'port=80' } },
    { replace: { path: `${app}/settings`, regexp: '80$', replace: '8080' } },
    { blockinfile: { path: `${app}/block`, block: '名字', create: true } },
    { file: { src: `${app}/note`, dest: `${app}/link`, state: 'link' } },
    { stat: { path: `${app}/link` }, register: 'link', failed_when: 'not link.stat.islnk' },
    { command: 'id -un', register: 'own', failed_when: 'own.stdout != "deploy"' },
    { command: 'id -un', become: true, register: 'raised', failed_when: 'raised.stdout != "root"' },
    { shell: 'echo no >&2; exit 3', register: 'failed', failed_when: 'failed.rc != 3 or failed.stderr != "no"' },
    { raw: 'echo raw', register: 'plain', failed_when: '"raw" not in plain.stdout' },
    { script: 'greet.sh you', register: 'greeted', failed_when: '"hello you" not in greeted.stdout' },
    { find: { paths: app }, register: 'found', failed_when: 'found.matched != 3' },
    { slurp: { src: `${app}/note` } },
    { fetch: { src: `${app}/settings`, dest: join(folder, 'fetched'), flat: true } },
    { copy: { content: 'for all\n', dest: '/etc/motd' }, become: true },
    { tempfile: {} },
    { file: { path: `${app}/link`, state: 'absent' } },
  ];
  const { stdout } = await play(web, tasks);
  expect(stdout).toMatch(/ok=20 .*unreachable=0 +failed=0/);
  expect(stdout).not.toContain('WARNING');
  expect(readFileSync(join(folder, 'fetched'), 'utf8')).toBe(`host=${web.name}\nport=8080\n`);
  expect(estate.host.run(`cat ${app}/note /etc/motd`)).toBe('never rmdir this\nfor all');

  const commands = await web.commands();
  expect(commands.length).toBeGreaterThan(20);
  expect(JSON.stringify(commands)).not.toContain('host-secret-1');
  expect(await web.transfers()).toContain(`Download ${app}/settings ok`);
  await estate.terminate(await web.live('commands'));
  await eventually(async () => expect((await web.sessions()).filter(({ is_finished }) => !is_finished)).toEqual([]));
});

test('a file is copied also where the SFTP root leaves out the home folder', async () => {
  const systemUser = await estate.addSystemUser('in-tmp', { username: 'deploy', sftp_root: 'tmp' });
  const web = await estate.addHost({}, { systemUser });
  const { stdout } = await play(web, [{ copy: { content: 'whole', dest: '/home/deploy/copied' } }]);
  await estate.terminate(await web.live('commands'));
  expect(stdout).toMatch(/ok=1 .*failed=0/);
  expect(estate.host.run('cat /home/deploy/copied')).toBe('whole');
  expect(await web.transfers()).toContainEqual(expect.stringMatching(/^Upload .*source ok$/));
});

test('none of its ways to copy a file gets round the grant', async () => {
  const web = await estate.addHost({ actions: ['connect'] });
  const { stdout } = await play(web, [{ copy: { content: 'whole', dest: '/home/deploy/refused' } }]);
  await estate.terminate(await web.live('commands'));
  expect(stdout).toMatch(/does not include uploading[^]*ok=0 .*failed=1/);
  expect(estate.host.run('ls /home/deploy')).not.toContain('refused');
});
