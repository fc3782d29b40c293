import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestServer } from './server';

/** Stand in for the backup command, which needs the build and a database on disk. The integration tests run that. */
export const PROGRAMS = {
  working: ['--eval', "fs.writeFileSync(process.argv[2], 'a backup')"],
  killed: ['--eval', "fs.writeFileSync(process.argv[2], 'half'); process.kill(process.pid, 'SIGKILL')"],
};

/** As if the server had been started with `--backup-to`. The test may change the plan that it returns. */
export function planBackups(server: Pick<TestServer, 'services'>) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const plan = { folder, crontab: '30 2 * * *', keep: 2, program: PROGRAMS.working };
  server.services.backups = plan;
  return plan;
}
