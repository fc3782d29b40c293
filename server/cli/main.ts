import './heap';
import { join } from 'node:path';
import { VERSION } from '@contract/api/version';
import { StartupError } from '../startupError';
import { importCore } from './importCore';
import { backUp, recover, restore, verify, verifyAuditPack } from './maintenance';
import { HELP, parseCommand } from './options';
import { serve } from './serve';

// Lets `verify` open a database as immutable. SQLite reads it once, when it is first used.
process.env.SQLITE_USE_URI = '1';

async function main(): Promise<void> {
  const command = parseCommand(process.argv.slice(2), process.cwd());
  if (command.name === 'serve') await serve(command.options, join(__dirname, '..', 'console'));
  else if (command.name === 'reset-password') console.log(recover(command));
  else if (command.name === 'backup') console.log(await backUp(command));
  else if (command.name === 'restore') console.log(await restore(command));
  else if (command.name === 'import-core') console.log(await importCore(command));
  else if (command.name === 'verify') console.log(verify(command));
  else if (command.name === 'verify-pack') console.log(await verifyAuditPack(command));
  else console.log(command.name === 'help' ? HELP : VERSION);
}

main().catch((error: unknown) => {
  console.error(error instanceof StartupError ? `gatehouse: ${error.message}` : error);
  process.exitCode = 1;
});
