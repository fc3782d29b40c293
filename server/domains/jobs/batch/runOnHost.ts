import type { Stored } from '../../../engine/models/tables';
import { JobFailure } from '../../../engine/work/jobFailure';
import { isUnixLike } from '../../hosts/connect';
import { HostFailure } from '../../hosts/failure';
import { type OnOutput, type Shell, withShell } from '../../hosts/shell';
import { settingsOf } from '../../settings/values';
import { type Pass, passFor } from '../../terminal/admission';
import type { Ending } from '../../terminal/ending';
import { noteFailure, OpenSession } from '../../terminal/openSession';
import type { Job } from '../queue/queue';
import { type Clearance, grantedHosts } from './clearance';

const COMMAND_SECONDS = 30 * 60;

/** Of each host's output. One command on a thousand hosts must not fill the disk. */
const RECORDED_MEGABYTES = 1;

export interface ClearedCommand extends Clearance {
  entry: Stored<'batchCommandLogs'>;
}

/** The grant is checked again, as the command may have waited for a reviewer or a worker. */
function passTo(job: Job, { entry, approvals }: ClearedCommand, hostId: string): Pass {
  return job.context.transaction((later) => {
    const isGranted = grantedHosts(later, entry.user, [hostId], entry.run_as).length > 0;
    if (!settingsOf(later).SECURITY_COMMAND_EXECUTION || !isGranted) throw new JobFailure(later.t('batch.revoked'));
    const pass = passFor(later, hostId, entry.run_as, 'WT');
    if (!isUnixLike(pass.asset, later)) throw new HostFailure(later.t, 'needsCore');
    return { ...pass, tickets: approvals.filter(({ hosts }) => hosts.includes(hostId)).map(({ ticket }) => ticket) };
  });
}

async function runRecorded(
  shell: Shell,
  session: OpenSession,
  { entry: { command }, ruling }: ClearedCommand,
  onOutput: OnOutput,
): Promise<number> {
  const show = (text: string): void => session.show(text.replace(/\r?\n/g, '\r\n'));
  let room = RECORDED_MEGABYTES * 1024 * 1024;
  show(`$ ${command.replace(/[^\P{Cc}\n\t]/gu, ' ')}`);
  await session.logCommand(command, ruling);
  show('\n');
  if (session.ended.aborted) throw new JobFailure((session.ended.reason as Ending).message);
  return shell.command(command, COMMAND_SECONDS, (text, stream) => {
    onOutput(text, stream);
    if (room <= 0) return;
    session.commands.noteOutput(text);
    show(text.slice(0, room));
    room -= text.length;
    if (room <= 0) show(`\n${session.pass.context.t('job.logFull', { megabytes: RECORDED_MEGABYTES })}\n`);
  });
}

/** Runs it as a session like any other, which is under Live, can be terminated, and ends with its grant. */
export async function runOnHost(
  job: Job,
  cleared: ClearedCommand,
  hostId: string,
  onOutput: OnOutput,
): Promise<number> {
  const pass = passTo(job, cleared, hostId);
  const cutOff = new AbortController();
  const signal = AbortSignal.any([job.signal, cutOff.signal]);
  let session: OpenSession | undefined;
  try {
    return await withShell({ context: job.context, signal }, pass.asset, pass.login, async (shell) => {
      session = await OpenSession.open(pass, 'batch', job.signal);
      const { ended } = session;
      session.isBusy = (): boolean => true;
      ended.addEventListener('abort', () => {
        if (!job.signal.aborted) cutOff.abort(new JobFailure((ended.reason as Ending).message));
      });
      const code = await runRecorded(shell, session, cleared, onOutput);
      // The log would take an unfinished last line for a prompt.
      session.commands.noteOutput('\n');
      session.end('closed');
      return code;
    });
  } catch (error) {
    if (!session) await noteFailure(pass, 'batch', error);
    throw error;
  } finally {
    session?.end('failed');
    await session?.finished;
  }
}
