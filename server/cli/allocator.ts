import { familySync, GLIBC } from 'detect-libc';

/** Their numbers in glibc's malloc.h. */
const M_TRIM_THRESHOLD = -1;
const M_MMAP_THRESHOLD = -3;

/** A block of this many bytes goes back to the system when it is freed. An SSH packet is smaller, and so reuses room. */
const LARGE_BLOCK = 128 * 1024;

/** Of the room that smaller blocks have freed, a thread keeps this many bytes. */
const MOST_KEPT = 2 * 1024 * 1024;

/**
 * Left to itself, glibc raises both limits to fit the largest block that was ever freed, and each thread then keeps the
 * room of its largest upload or password hash for good. Node has no setting for it, so this calls the C library.
 */
export async function giveBackFreedMemory(): Promise<void> {
  if (familySync() !== GLIBC) return;
  const { load } = await import('koffi');
  const mallopt = load('libc.so.6').func('int mallopt(int parameter, int value)');
  mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
  mallopt(M_TRIM_THRESHOLD, MOST_KEPT);
}
