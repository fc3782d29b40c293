import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import type { Stored, Values } from '../../../../engine/models/tables';
import { untilStored } from '../../../../engine/work/untilStored';
import { defineWrite } from '../../../../engine/work/writes';
import { isDiskFull } from '../../../../storage/disk';
import { loggedPass, remainingActions } from '../../../terminal/admission';
import { logFileAttempt, logFileSuccess } from '../../../terminal/files/operations';
import type { OpenSession } from '../../../terminal/openSession';
import { charsetOf } from '../../../hosts/charset';

export type Operation = Stored<'ftpLogs'>['operate'];

export interface Attempt {
  /** Why the grant does not allow it. */
  refusal?: string;
  succeeded(): Promise<void>;
}

export interface Outcome {
  operate: Operation;
  filename: string;
  is_success: boolean;
}

export const logTransfers = defineWrite('logTransfers', (context, entries: Values<'ftpLogs'>[]) => {
  for (const entry of entries) context.records('ftpLogs').insert(entry);
});

/** Checks each file of a session against the grant as it is now, and keeps the transfer log. */
export class TransferLog {
  private readonly decoder: InstanceType<typeof TextDecoder>;

  constructor(private readonly session: OpenSession) {
    const { context, asset } = session.pass;
    this.decoder = new TextDecoder(charsetOf(asset, context));
  }

  /** A name's bytes as text, in the platform's character set. */
  textOf(name: Buffer): string {
    return this.decoder.decode(name);
  }

  refusalOf(operate: Operation): string | undefined {
    const { pass } = this.session;
    const action = operate === 'Download' ? 'download_file' : 'upload_file';
    const actions = pass.context.transaction((now) => remainingActions(pass, now));
    if (actions === 0) this.session.review();
    return actions & GRANT_ACTION_FLAGS[action] ? undefined : pass.context.t(`files.no.${action}`);
  }

  /** Logs it as failed first, so that nothing happens unlogged. */
  async begin(operate: Operation, filename: string): Promise<Attempt> {
    const { pass } = this.session;
    const { context } = pass;
    const entry = await logFileAttempt(context, {
      ...loggedPass(pass),
      session_id: this.session.record.id,
      operate,
      filename: storable(filename),
    });
    const mark = (): Promise<void> => logFileSuccess(context, entry);
    const succeeded = (): Promise<void> =>
      mark().catch((error: unknown) => {
        if (!isDiskFull(error)) throw error;
        // It has happened on the host, so the client must not hear that it failed.
        context.services.background.run(() => untilStored(context.services, mark));
      });
    return { refusal: this.refusalOf(operate), succeeded };
  }

  /** For what is already over. */
  async add(outcomes: readonly Outcome[]): Promise<void> {
    const { pass } = this.session;
    if (outcomes.length === 0) return;
    const who = { ...loggedPass(pass), session_id: this.session.record.id };
    await logTransfers(
      pass.context,
      outcomes.map((outcome) => ({ ...who, ...outcome, filename: storable(outcome.filename) })),
    );
  }
}

/** SQLite would cut the text at a NUL. No host takes a longer path, and a rename has two. */
const storable = (filename: string): string => filename.replaceAll('\0', '\\0').slice(0, 8200);
