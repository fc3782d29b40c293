import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { familySync, GLIBC } from 'detect-libc';

const BLOCK = 30_000_000;

/** In a process of its own, since the limits cannot be set back. Freeing the first block is what raises them. */
function bytesKept(isTuned: boolean) {
  const script = `
    const libc = require('koffi').load('libc.so.6');
    const malloc = libc.func('void *malloc(size_t)');
    const memset = libc.func('void *memset(void *, int, size_t)');
    const free = libc.func('void free(void *)');
    const { giveBackFreedMemory } = require('./server/cli/allocator');
    Promise.resolve(${isTuned} && giveBackFreedMemory()).then(() => {
      free(malloc(${BLOCK} + 1_000_000));
      const block = memset(malloc(${BLOCK}), 1, ${BLOCK});
      const inUse = process.memoryUsage.rss();
      free(block);
      console.log(${BLOCK} - (inUse - process.memoryUsage.rss()));
    });`;
  const flags = ['-r', 'ts-node/register/transpile-only', '-e', script];
  return Number(execFileSync(process.execPath, flags, { cwd: join(__dirname, '..') }));
}

(familySync() === GLIBC ? test : test.skip)('a large block goes back to the system, which glibc would not do', () => {
  expect(bytesKept(false)).toBeGreaterThan(BLOCK / 2);
  expect(bytesKept(true)).toBeLessThan(BLOCK / 2);
});
