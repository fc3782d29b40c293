import { copyFileSync, cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHECKOUT } from './otherBuild';

/** A copy of the built product that holds the files of two consoles, so that both stand before the very same server. */
export interface SideBySide {
  command: string;
  /** For each console, this checkout's first: what makes the server hand out its page. */
  turns: (() => void)[];
  remove(): void;
}

export function placeSideBySide(otherConsole: string): SideBySide {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-side-by-side-'));
  cpSync(join(CHECKOUT, 'dist'), join(folder, 'dist'), { recursive: true });
  // A bundle's name holds a hash of its content, so the two builds' cannot clash.
  cpSync(join(otherConsole, 'bundles'), join(folder, 'dist/console/bundles'), { recursive: true });
  symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'));
  return {
    command: join(folder, 'dist/server/main.js'),
    turns: [join(CHECKOUT, 'dist/console'), otherConsole].map(
      (files) => () => copyFileSync(join(files, 'index.html'), join(folder, 'dist/console/index.html')),
    ),
    remove: () => rmSync(folder, { recursive: true }),
  };
}
