import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { connect, runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

test("the built server's pack opens with tar, and the command verifies it without a data folder", async () => {
  const data = temporaryFolder();
  const away = temporaryFolder();
  const server = await startGatehouse(['--demo', '--data', data]);
  const honest = join(away, 'honest.tar.gz');
  const forged = join(away, 'forged.tar.gz');
  let fingerprint: string;
  let command: string;
  try {
    const api = await connect(server.url);
    const save = async (file: string) => {
      const url = `${server.url}/api/v1/gatehouse/audit-pack/?date_from=2020-01-01&date_to=2100-01-01&job=1`;
      const answer = await fetch(url, { headers: { authorization: `Bearer ${api.token}` } });
      writeFileSync(file, Buffer.from(await answer.arrayBuffer()));
    };
    await save(honest);
    fingerprint = (await api.get('/gatehouse/trail/')).fingerprint;
    command = (await api.get('/terminal/commands/?limit=1')).results[0].id;
    const outside = new Sqlite(join(data, 'gatehouse.sqlite'), { timeout: 30_000 });
    outside.prepare("update commands set output = 'forged' where id = ?").run(command);
    outside.close();
    await save(forged);
  } finally {
    expect(await server.stop()).toBe(0);
  }
  expect(server.output()).not.toContain('"level"');
  expect(await runCommand(['verify', honest, '--fingerprint', fingerprint])).toEqual({
    code: 0,
    output: expect.stringContaining(`Signing key: ${fingerprint}`),
  });
  expect(await runCommand(['verify', forged])).toEqual({ code: 1, output: expect.stringContaining(command) });

  execFileSync('tar', ['xzf', honest, '-C', away]);
  const folder = join(away, 'audit-pack_2020-01-01_2100-01-01');
  const [recording] = readdirSync(join(folder, 'recordings'));
  appendFileSync(join(folder, 'recordings', recording), '\n');
  expect(await runCommand(['verify', folder])).toEqual({
    code: 1,
    output: expect.stringContaining(`Changed: recordings/${recording}`),
  });
}, 120_000);
