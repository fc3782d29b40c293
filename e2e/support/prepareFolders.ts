import { join } from 'node:path';
import { CORE_URL, startGatehouse, temporaryFolder } from './gatehouse';

/** Installs once for the whole run. `prepared.ts` starts servers on copies. */
export default async function prepareFolders() {
  if (CORE_URL) return;
  const folder = temporaryFolder();
  const prepare = async (name: string, ...flags: string[]) =>
    (await startGatehouse(['--data', join(folder, name), ...flags])).stop();
  await Promise.all([prepare('empty'), prepare('demo', '--demo')]);
  process.env.GATEHOUSE_PREPARED_FOLDERS = folder;
}
