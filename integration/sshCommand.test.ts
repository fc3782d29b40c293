import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { freePort } from '@testing/ports';
import { clientsOf } from '@testing/sshListener';
import { eventually } from '@testing/server';
import { connect, runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

jest.setTimeout(90_000);

const fingerprintIn = (output: string) => /host key (SHA256:\S+)/.exec(output)?.[1];
const capabilitiesOf = async (url: string) =>
  (await (await connect(url)).get('/settings/public/')).data.GATEHOUSE.capabilities;

test('the demo prints a command that works, and stops in words while it is in use', async () => {
  const demo = await startGatehouse(['--demo', '--data', temporaryFolder()]);
  const clients = clientsOf({ port: 0, hostKey: '' });
  try {
    const [, printed, port] = /^ {2}ssh (-p (\d+) .*)$/m.exec(demo.output());
    const password = /^ {2}User +user +(\S+)$/m.exec(demo.output())[1];
    const config = join(clients.folder, 'first-time');
    const known = join(clients.folder, 'known');
    writeFileSync(config, `StrictHostKeyChecking accept-new\nUserKnownHostsFile ${known}\nPubkeyAuthentication no\n`);
    const jump = ['-F', config, '-J', `user@127.0.0.1:${port}`, 'practice@practice-1', 'hostname'];
    expect(await clients.run('ssh', jump, { password })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^practice-1/),
    });
    expect((await clients.run('ssh-keygen', ['-lf', known])).stdout).toContain(fingerprintIn(demo.output()));
    const shell = clients.begin('ssh', ['-F', config, '-tt', ...printed.split(' ')], { password });
    await eventually(() => expect(shell.output.stdout).toContain('practice@practice-1'));
    expect(await demo.stop()).toBe(0);
    const { stdout, stderr } = await shell.done;
    expect(stdout + stderr).toMatch(/The server is stopping/);
  } finally {
    clients.stop();
    await demo.stop();
  }
});

test('the host key lasts through a restart and a restore, and is not stored in clear', async () => {
  const data = temporaryFolder();
  const restored = temporaryFolder();
  const backup = join(temporaryFolder(), 'backup');
  const environment = { GATEHOUSE_BACKUP_PASSPHRASE: 'a long enough passphrase' };
  const fingerprintOf = async (folder: string) => {
    const running = await startGatehouse(['--data', folder]);
    await running.stop();
    return fingerprintIn(running.output());
  };
  const first = await fingerprintOf(data);
  expect(readFileSync(join(data, 'ssh-host.key'), 'utf8')).not.toContain('PRIVATE');
  await runCommand(['backup', backup, '--data', data], environment);
  await runCommand(['restore', backup, '--data', restored], environment);
  expect([first, await fingerprintOf(restored)]).toEqual([expect.stringMatching(/^SHA256:/), first]);
  writeFileSync(join(data, 'ssh-host.key'), 'damaged');
  expect(await runCommand(['--port', '0', '--data', data])).toEqual({
    code: 1,
    output: expect.stringMatching(/^gatehouse: Cannot use ssh-host\.key .*\n$/),
  });
});

test('a default port that is taken leaves the console running, and one that was asked for stops the start', async () => {
  // An address of its own, so that nothing else on this machine minds.
  const host = `127.${randomInt(1, 255)}.${randomInt(255)}.${randomInt(1, 255)}`;
  const holder = createServer().listen(2222, host);
  // It is just as taken if another program has it on every address.
  await once(holder, 'listening').catch(() => undefined);
  const data = temporaryFolder();
  const flags = ['--data', data, '--ssh-host', host];
  try {
    const listening = await startGatehouse(['--data', data]);
    expect(await capabilitiesOf(listening.url).finally(() => listening.stop())).toContain('sshListener');
    const running = await startGatehouse([...flags, '--port', String(await freePort())]);
    expect(await capabilitiesOf(running.url).finally(() => running.stop())).not.toContain('sshListener');
    expect(running.output()).toMatch(/port 2222: the port is in use\. The console runs without/);
    expect(await runCommand([...flags, '--port', '0', '--ssh-port', '2222'])).toEqual({
      code: 1,
      output: expect.stringMatching(/^gatehouse: Cannot listen for SSH .*the port is in use.*--ssh-port\.\n$/),
    });
  } finally {
    holder.close();
  }
});
