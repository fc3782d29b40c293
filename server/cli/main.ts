import { join } from 'node:path';
import { asSystem } from '../engine/system';
import { createServices, resetPassword } from '../installation';
import { StartupError } from '../startupError';
import { holdsDatabase, openDataFolder } from '../storage/dataFolder';
import { VERSION } from '@contract/version';
import { type Command, HELP, parseCommand } from './options';
import { serve } from './serve';

function recover({ username, resetMfa, dataFolder }: Extract<Command, { name: 'reset-password' }>): void {
  if (!holdsDatabase(dataFolder))
    throw new StartupError(`${dataFolder} holds no Gatehouse data. Name the right folder with --data.`);
  const services = createServices(openDataFolder(dataFolder, process.env.GATEHOUSE_SECRET_KEY || undefined));
  try {
    console.log(
      `New password for ${username}: ${asSystem(services, (context) => resetPassword(context, username, { resetMfa }))}`,
    );
  } finally {
    services.database.close();
  }
}

async function main(): Promise<void> {
  const command = parseCommand(process.argv.slice(2), process.cwd());
  if (command.name === 'serve') await serve(command.options, join(__dirname, '..', 'console'));
  else if (command.name === 'reset-password') recover(command);
  else console.log(command.name === 'help' ? HELP : VERSION);
}

main().catch((error: unknown) => {
  console.error(error instanceof StartupError ? `gatehouse: ${error.message}` : error);
  process.exitCode = 1;
});
