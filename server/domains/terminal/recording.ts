import { createHash, type Hash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { CastEvent, CastHeader, TerminalSize } from '@contract/sessions/terminal';
import type { Services } from '../../engine/requests/context';
import { userLabel } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { type RecordingHash, recordingPath } from '../trail/recordings';

/** One runaway command must not fill the disk that the database is on. */
export const LARGEST_RECORDING = 256 * 1024 * 1024;

export const recordingFile = ({ folder }: Services, session: { id: string }): string =>
  recordingPath(folder, session.id);

/** Each event is written at once, so a recording is whole up to the moment that the server died. */
export class Recording {
  private readonly file: number;
  private readonly start: number;
  private latest = 0;
  private hash: Hash | undefined = createHash('sha256');

  size = 0;

  constructor(services: Services, session: Stored<'sessions'>, { columns, rows }: TerminalSize) {
    const path = recordingFile(services, session);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.file = openSync(path, 'ax', 0o600);
    const timestamp = Math.floor(session.date_start / 1000);
    this.start = timestamp * 1000;
    try {
      this.append({
        version: 2,
        width: columns,
        height: rows,
        timestamp,
        title: `${userLabel(session)} – ${session.asset}`,
      });
    } catch (error) {
      this.close();
      rmSync(path);
      throw error;
    }
  }

  add(time: number, kind: CastEvent[1], data: string): void {
    // The clock can be set back, and players need the events in order.
    this.latest = Math.max(this.latest, time - this.start);
    this.append([this.latest / 1000, kind, data]);
  }

  /** Of what was written, so an edit during the session shows too. Undefined after a write that failed halfway. */
  get written(): RecordingHash | undefined {
    return this.hash && { sha256: this.hash.copy().digest('hex'), size: this.size };
  }

  close(): void {
    closeSync(this.file);
  }

  private append(entry: CastHeader | CastEvent): void {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`);
    const { hash } = this;
    this.hash = undefined;
    writeFileSync(this.file, line);
    this.hash = hash?.update(line);
    this.size += line.length;
  }
}
