import type { ServerFrame, TerminalSize } from '@contract/sessions/terminal';
import type { Connection } from '../../engine/requests/route';

/** What somebody who starts watching is shown of the past. */
const RECENT_OUTPUT = 128 * 1024;
const MOST_UNSENT = 8 * 1024 * 1024;

export const sendFrame = (connection: Connection, frame: ServerFrame): void => connection.send(frame);

/** Those who watch a session. */
export class Audience {
  private readonly watchers = new Set<Connection>();
  private recent = '';

  constructor(
    private readonly sessionId: string,
    private size: TerminalSize,
  ) {}

  add(watcher: Connection): void {
    sendFrame(watcher, { type: 'ready', id: this.sessionId });
    sendFrame(watcher, { type: 'resize', ...this.size });
    sendFrame(watcher, { type: 'output', data: this.recent.slice(-RECENT_OUTPUT) });
    this.watchers.add(watcher);
    watcher.closed.addEventListener('abort', () => this.watchers.delete(watcher));
  }

  show(data: string): void {
    this.recent = (this.recent.length > 2 * RECENT_OUTPUT ? this.recent.slice(-RECENT_OUTPUT) : this.recent) + data;
    this.tell({ type: 'output', data });
  }

  resize(size: TerminalSize): void {
    this.size = size;
    this.tell({ type: 'resize', ...size });
  }

  dismiss(message: string): void {
    for (const watcher of this.watchers) {
      sendFrame(watcher, { type: 'ended', message });
      watcher.close();
    }
  }

  /** A watcher who cannot keep up is dropped, and never slows the user. */
  private tell(frame: ServerFrame): void {
    for (const watcher of this.watchers) {
      if (watcher.backlog > MOST_UNSENT) watcher.close();
      else sendFrame(watcher, frame);
    }
  }
}
