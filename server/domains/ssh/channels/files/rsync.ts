import { randomBytes } from 'node:crypto';
import { forbidden } from '../../../../engine/requests/errors';
import { quoted } from '../../../hosts/quoting';
import type { Exit } from '../../../terminal/hostChannels';
import { carry, hostEndOf, type Job, startOnHost } from '../hostEnd';
import { hasSecludedArguments, type RsyncCommand, rsyncRequestOf } from '../reading/transfers';
import { placesOf } from './places';
import { RsyncReport } from './rsyncReport';
import { type Attempt, TransferLog } from './transferLog';

const LONGEST_ARGUMENTS = 256 * 1024;

/**
 * Runs a command with its standard error in a pipe of the account's own. rsync opens its log by name, which fails for
 * a socket, and for the pipe of the account that `su` was started from.
 */
const THROUGH_PIPE =
  'exec 3>&1; exit $({ { "${SHELL:-/bin/sh}" -c "$1" 2>&1 >&3 3>&- 4>&-; echo $? >&4; } | cat >&2 4>&-; } 4>&1)';

/** Each ends with a NUL, and an empty one ends them all. They stay in the input, for the host. */
async function secludedArguments({ user }: Job, log: TransferLog): Promise<string[] | undefined> {
  const read: Buffer[] = [];
  for (let length = 0; read.at(-1)?.length !== 1;) {
    const argument = await user.input.until(0, LONGEST_ARGUMENTS - length);
    if (argument.at(-1) !== 0) return undefined;
    read.push(argument);
    length += argument.length;
  }
  user.input.putBack(Buffer.concat(read));
  // The first stands for the program's name.
  return read.slice(1, -1).map((argument) => log.textOf(argument.subarray(0, -1)));
}

/** The bytes pass as they are. The direction is in the command, and the host's own rsync reports each file. */
export async function serveRsync(job: Job, { words, optionsAt }: RsyncCommand, command: string): Promise<Exit> {
  const { user, session } = job;
  const log = new TransferLog(session);
  const secluded = hasSecludedArguments(words) ? await secludedArguments(job, log) : [];
  const request = secluded && rsyncRequestOf([...words, ...secluded]);
  if (!request) throw forbidden(session.pass.context.t('channel.unclearTransfer'));
  const { direction, paths, removesSources } = request;
  const places = await placesOf(job, paths, direction === 'Upload');
  const attempts = new Map<string, Attempt>();
  for (const { path } of places) attempts.set(path, await log.begin(direction, path));
  const refusal = log.refusalOf(direction) ?? (removesSources ? log.refusalOf('Delete') : undefined);
  if (refusal) throw forbidden(refusal);

  const mark = randomBytes(8).toString('hex');
  const options = ` --log-file=/dev/stderr ${quoted(`--log-file-format=${RsyncReport.formatFor(mark)}`)}`;
  const reporting = command.slice(0, optionsAt) + options + command.slice(optionsAt);
  const line = `exec /bin/sh -c ${quoted(THROUGH_PIPE)} sh ${quoted(reporting)}`;
  const host = hostEndOf(job, await startOnHost(job, 'files', (link) => link.start({ command: line })));
  const report = new RsyncReport(log, mark, request, places);
  let isSuccess = false;
  try {
    const exit = await carry(job, host, { errors: () => report.read(host.errors, user.output) });
    isSuccess = 'code' in exit && exit.code === 0;
    return exit;
  } finally {
    const named = await report.finish();
    for (const [path, attempt] of attempts) {
      if (isSuccess || named.has(path)) await attempt.succeeded();
    }
  }
}
