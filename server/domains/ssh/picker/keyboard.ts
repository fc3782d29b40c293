import type { Duplex } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';

const KEY = /^(?:\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)|\r\n?|[^])/u;

/** Reads a terminal key by key, and leaves the rest for whoever reads it next. */
export class Keyboard {
  private readonly decoder = new StringDecoder();
  private unread = '';

  constructor(private readonly stream: Duplex) {}

  get hasMore(): boolean {
    return this.unread !== '';
  }

  /** Undefined when no more will come. */
  async next(signal: AbortSignal): Promise<string | undefined> {
    while (!this.hasMore) {
      const chunk = await this.nextChunk(signal);
      if (!chunk) return undefined;
      this.unread = this.decoder.write(chunk);
    }
    const [key = ''] = KEY.exec(this.unread) ?? [];
    this.unread = this.unread.slice(key.length);
    return key;
  }

  release(): void {
    if (this.hasMore && !this.stream.readableEnded) this.stream.unshift(Buffer.from(this.unread));
  }

  private nextChunk(signal: AbortSignal): Promise<Buffer | undefined> {
    const { stream } = this;
    if (signal.aborted || stream.readableEnded) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const take = (chunk?: Buffer): void => {
        stream.pause().off('data', take).off('end', leave).off('close', leave);
        signal.removeEventListener('abort', leave);
        resolve(chunk);
      };
      const leave = (): void => take();
      signal.addEventListener('abort', leave);
      stream.on('data', take).on('end', leave).on('close', leave).resume();
    });
  }
}
