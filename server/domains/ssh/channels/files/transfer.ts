import { forbidden } from '../../../../engine/requests/errors';
import type { Exit } from '../../../terminal/hostChannels';
import { type Job, judge, REFUSED } from '../hostEnd';
import type { TransferCommand } from '../reading/transfers';
import { serveDd } from './dd';
import { serveRsync } from './rsync';
import { serveScp } from './scp';
import { serveSftp } from './sftp';

/** The command that starts a transfer is judged and logged whole, like any other, so it can carry nothing past. */
export async function serveTransfer(job: Job, transfer: TransferCommand, command: string | undefined): Promise<Exit> {
  if (command === undefined) return serveSftp(job);
  const refusal = await judge(job, { text: command });
  if (refusal) {
    job.user.say(refusal);
    return REFUSED;
  }
  switch (transfer.tool) {
    case 'sftp':
      return serveSftp(job, command);
    case 'scp':
      return serveScp(job, transfer, command);
    case 'rsync':
      return serveRsync(job, transfer, command);
    case 'dd':
      return serveDd(job, transfer, command);
    case 'unclear':
      throw forbidden(job.session.pass.context.t('channel.unclearTransfer'));
  }
}
