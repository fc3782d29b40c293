// Replays recorded answers of a real core against a fresh embedded server: npm run test:conformance -- CONFORM.mjs
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [replayer, sections] = process.argv.slice(2);
if (!replayer) throw new Error('Usage: npm run test:conformance -- PATH/TO/conform.mjs [SECTIONS]');

const password = randomUUID();
const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
const server = spawn(
  process.execPath,
  ['bin/gatehouse.mjs', '--port', '0', '--data', folder, '--dial-only', '127.0.0.0/8'],
  { env: { ...process.env, GATEHOUSE_ADMIN_PASSWORD: password }, stdio: ['ignore', 'pipe', 'inherit'] },
);
server.on('exit', () => rmSync(folder, { recursive: true, force: true }));

process.exitCode = 1;
for await (const line of createInterface({ input: server.stdout })) {
  const url = /ready at (http:\/\/[^/]+)/.exec(line)?.[1];
  if (!url) continue;
  const { status } = spawnSync(
    process.execPath,
    [replayer, '--url', url, '--password', password, ...(sections ? ['--only', sections] : [])],
    { stdio: 'inherit' },
  );
  process.exitCode = status ?? 1;
  server.kill();
}
