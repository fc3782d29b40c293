import { forbidden } from '../../../../engine/requests/errors';
import type { Exit } from '../../../terminal/hostChannels';
import { carry, hostEndOf, type Job, startOnHost } from '../hostEnd';
import type { DdCommand } from '../reading/transfers';
import { placesOf } from './places';
import { TransferLog } from './transferLog';

/** Ansible turns to it by itself once SFTP and scp have refused a file, so it meets the same grant and the same log. */
export async function serveDd(job: Job, { direction, path }: DdCommand, command: string): Promise<Exit> {
  const [place] = await placesOf(job, [path], false);
  const attempt = await new TransferLog(job.session).begin(direction, place?.path ?? path);
  if (attempt.refusal) throw forbidden(attempt.refusal);
  const exit = await carry(job, hostEndOf(job, await startOnHost(job, 'files', (link) => link.start({ command }))));
  if ('code' in exit && exit.code === 0) await attempt.succeeded();
  return exit;
}
