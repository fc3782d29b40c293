import { finished } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import type { Product } from './product';

const ASSET_PAGE = 'assets/assets/?limit=15';

export interface LongRead {
  milliseconds: number;
  megabytes: number;
  /** How long each asset page took meanwhile. */
  waits: number[];
}

/** Reads a long answer, while somebody else asks for an asset page every `interval` milliseconds. */
export async function readWhileOthersAsk(product: Product, path: string, interval: number): Promise<LongRead> {
  // The server's first answers compile its code.
  for (let run = 0; run < 20; run += 1) await product.call(ASSET_PAGE);
  const waits: number[] = [];
  let isReading = true;
  let bytes = 0;
  const start = performance.now();
  const reading = product
    .open(path)
    .then((answer) => finished(answer.on('data', (chunk: Buffer) => (bytes += chunk.length))))
    .then(() => performance.now() - start)
    .finally(() => (isReading = false));
  while (isReading) {
    const asked = performance.now();
    await product.call(ASSET_PAGE);
    waits.push(performance.now() - asked);
    await pause(interval);
  }
  return { milliseconds: await reading, megabytes: bytes / 1e6, waits };
}
