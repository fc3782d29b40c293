import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { startGatehouse, temporaryFolder } from './gatehouse';

function copyOf(name: string) {
  const folder = temporaryFolder();
  cpSync(join(process.env.GATEHOUSE_PREPARED_FOLDERS, name), folder, { recursive: true });
  return folder;
}

/** A server on its own copy of a new installation. */
export const startEmpty = (...flags: string[]) => startGatehouse(['--data', copyOf('empty'), ...flags]);

/** A server on its own copy of the demo, with the passwords that it printed. */
export async function startDemo(...flags: string[]) {
  const server = await startGatehouse(['--demo', '--data', copyOf('demo'), ...flags]);
  const passwordOf = (username: string) => new RegExp(`^  .{20}${username} +(\\S+)$`, 'm').exec(server.output())[1];
  return { ...server, passwordOf };
}
