import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, newAsset } from '@testing/server';
import { connect, runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const PASSPHRASE = { GATEHOUSE_BACKUP_PASSPHRASE: 'a 口令 of several words' };

const promtool = (input: string) => spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' });

async function untilBackedUp(api, meanwhile = async () => {}) {
  for (;;) {
    const state = await api.get('/gatehouse/backups/');
    if (!state.is_running && (state.failure || state.backups.length > 0)) return state;
    await meanwhile();
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

test('a scheduled backup is written amid writes, shows in metrics that promtool accepts, and restores', async () => {
  const data = temporaryFolder();
  const safe = temporaryFolder();
  const restored = temporaryFolder();
  const first = await startGatehouse(['--data', data]);
  await (await connect(first.url)).post('/assets/assets/', newAsset('生产库')).finally(() => first.stop());

  const server = await startGatehouse(['--data', data, '--backup-to', safe], PASSPHRASE);
  try {
    const api = await connect(server.url);
    let written = 0;
    const state = await untilBackedUp(api, () => api.post('/assets/assets/', newAsset(`meanwhile-${(written += 1)}`)));
    expect(state).toMatchObject({ failure: null, keep: 7, backups: [{ file: readdirSync(safe)[0] }] });

    const { token } = await api.post('/gatehouse/metrics-tokens/', { name: 'prometheus' });
    const answer = await fetch(`${server.url}/api/v1/prometheus/metrics/`, {
      headers: { authorization: `Bearer ${token}` },
    });
    const metrics = await answer.text();
    expect(promtool(metrics)).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(promtool(metrics.replace(/ 0\n/, ' none\n')).status).not.toBe(0);
    expect(metrics).toContain('gatehouse_sign_ins_total{outcome="success"} 1\n');
    expect(metrics).toMatch(/^gatehouse_backup_last_success_timestamp_seconds [1-9]/m);
  } finally {
    expect(await server.stop()).toBe(0);
  }
  const [file] = readdirSync(safe).map((name) => join(safe, name));
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(readFileSync(file, 'latin1')).toMatch(/^age-encryption.org\/v1\n-> scrypt /);
  expect(await runCommand(['restore', file, '--data', restored], PASSPHRASE)).toMatchObject({ code: 0 });
  const again = await startGatehouse(['--data', restored]);
  const assets = await (await connect(again.url)).get('/assets/assets/?hostname=生产库').finally(() => again.stop());
  expect(assets).toHaveLength(1);
}, 180_000);

test('a server that stops during a backup leaves no unfinished file', async () => {
  const data = temporaryFolder();
  const safe = temporaryFolder();
  const server = await startGatehouse(['--data', data, '--backup-to', safe], PASSPHRASE);
  await eventually(() => expect(readdirSync(safe)).not.toEqual([]));
  expect(await server.stop()).toBe(0);
  expect(readdirSync(safe).filter((name) => name.startsWith('.'))).toEqual([]);
});
