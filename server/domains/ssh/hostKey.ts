import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateKeyPair } from '../../adapters/sshKeys';
import type { Storage } from '../../storage/dataFolder';

export const HOST_KEY_FILE = 'ssh-host.key';

/** Made at the first start. It is encrypted like any secret, since whoever has it can ask users for their passwords. */
export function hostKeyOf({ folder, vault }: Storage): string {
  const file = join(folder, HOST_KEY_FILE);
  if (!existsSync(file)) {
    writeFileSync(`${file}.new`, `${vault.seal(generateKeyPair('gatehouse').private)}\n`, { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  return vault.open(readFileSync(file, 'utf8').trim());
}
