/** The header with which `sz` offers files, or `rz` asks for them. tmux passes it on without its control characters. */
const HEADER = /\*\*\x18B0[01][\da-f]{12}|\*\*B0[01][\da-f]{12}\r(?!\n)/;
const HEADER_LENGTH = 18;

/** What they print around that header, and when they give up. */
const TRACES = /rz\r(?!\n)|rz waiting to receive\.|\*\*\x18?B[\da-f]{14}\r?[\n\ufffd]?\x11?|\x18{2,}\x08*/g;

/** Five of them end a transfer. Any that reach the shell undo each other in pairs. */
export const CANCEL_ZMODEM = '\x18'.repeat(8);

/** How long after its header a program's traces are looked for, in milliseconds. */
const PARTING_TIME = 5000;

/** Notices `sz` and `rz`, whose files would pass by the grant's actions and the transfer log. */
export class ZmodemWatch {
  private tail = '';
  private lastSeen = -Infinity;

  /** Gives the output without their traces, and says whether a transfer is being offered. */
  read(output: string): { text: string; isOffered: boolean } {
    const recent = this.tail + output;
    const isOffered = HEADER.test(recent);
    this.tail = isOffered ? '' : recent.slice(1 - HEADER_LENGTH);
    if (isOffered) this.lastSeen = performance.now();
    const isParting = performance.now() - this.lastSeen < PARTING_TIME;
    return { text: isParting ? output.replace(TRACES, '') : output, isOffered };
  }
}
