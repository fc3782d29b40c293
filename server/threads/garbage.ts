import { getHeapStatistics } from 'node:v8';

/** In bytes. Ordinary requests never leave so much before V8 collects by itself. */
const MOST_LEFT_BEHIND = 16_000_000;

function heldBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

let leastHeld = heldBytes();

/**
 * V8 keeps what a large request has left until that thread needs room again. Large requests in different threads would
 * then add up, although they came one after another.
 */
export function collectWhatWasLeft(): void {
  const held = heldBytes();
  leastHeld = Math.min(leastHeld, held);
  if (held - leastHeld < MOST_LEFT_BEHIND) return;
  globalThis.gc?.();
  leastHeld = heldBytes();
}
