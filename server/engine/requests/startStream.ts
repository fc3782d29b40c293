import { Readable } from 'node:stream';
import { MOST_STREAMS, TooManyStreams } from '../../storage/readers';
import type { Context } from './context';
import { refusal } from './errors';

/** A file up to this size is written before the answer begins, so that a fault in it can still be named. */
const HELD_BACK_BYTES = 256 * 1024;

/** A download that nobody reads would hold its view of the database for ever. */
const LONGEST_PAUSE = 120_000;

/** A fault after the first bytes breaks the connection, so a cut file never passes for a whole one. */
export async function startStream(
  chunks: AsyncGenerator<Uint8Array>,
  { t }: Context,
  heldBack = HELD_BACK_BYTES,
): Promise<Readable> {
  const held: Uint8Array[] = [];
  for (let size = 0; size < heldBack;) {
    const next = await chunks.next().catch((error: unknown) => {
      throw error instanceof TooManyStreams
        ? refusal(429, 'throttled', t('export.tooMany', { max: MOST_STREAMS }))
        : error;
    });
    if (next.done) break;
    held.push(next.value);
    size += next.value.length;
  }
  const stream = new Readable({
    read() {
      pause.refresh();
      if (held.length > 0) return void this.push(Buffer.concat(held.splice(0)));
      void nextBytes().then(
        (bytes) => this.push(bytes),
        (error: Error) => this.destroy(error),
      );
    },
    destroy(error, done) {
      clearTimeout(pause);

      void chunks.return(undefined).finally(() => done(error));
    },
  });
  const nextBytes = async (): Promise<Uint8Array | null> => {
    const next = await chunks.next();
    return next.done ? null : next.value.length > 0 ? next.value : nextBytes();
  };
  const pause = setTimeout(() => stream.destroy(), LONGEST_PAUSE).unref();
  return stream;
}
