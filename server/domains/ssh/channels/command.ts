import type { Exit } from '../../terminal/hostChannels';
import { charsetOf } from '../../hosts/charset';
import { carry, hostEndOf, type Job, judge, REFUSED, startOnHost } from './hostEnd';
import { readsCommands, readsPassword } from './reading/shells';
import { feedScript, showCommand } from './script';

/** Of one command's output. A dump of a database is no screen, and would soon fill the recording. */
const MOST_RECORDED = 8 * 1024 * 1024;

/** Gives what records one of a command's two streams. What is not text, or is too much, is named once and left out. */
function recorderFor({ session }: Job): () => (piece: Buffer) => void {
  const { context, asset } = session.pass;
  const charset = charsetOf(asset, context);
  let recorded = 0;
  let hasLeftOut = false;
  return () => {
    const decoder = new TextDecoder(charset);
    return (piece) => {
      if (recorded > MOST_RECORDED || piece.includes(0)) {
        if (!hasLeftOut) session.show(`\r\n${context.t('channel.notRecorded')}\r\n`);
        hasLeftOut = true;
        return;
      }
      const text = decoder.decode(piece, { stream: true });
      recorded += piece.length;
      session.commands.noteOutput(text);
      session.show(text.replace(/\r?\n/g, '\r\n'));
    };
  };
}

function refuse({ user, session }: Job, refusal: string): Exit {
  session.show(`\x1b[31m${refusal.replace(/\p{Cc}/gu, ' ')}\x1b[0m\r\n`);
  user.stopped.throwIfAborted();
  user.say(refusal);
  return REFUSED;
}

/** A command, or with none the account's shell, without a terminal. */
export async function serveCommand(job: Job, command: string | undefined): Promise<Exit> {
  const { user, session } = job;
  if (command !== undefined) {
    const refusal = await judge(job, { text: command });
    showCommand(job, command);
    if (refusal) return refuse(job, refusal);
  }
  const isShell = command === undefined || readsCommands(command);
  // A command may work in silence for hours, while a shell that gets no commands is idle.
  session.isBusy = (): boolean => !isShell;
  const host = hostEndOf(
    job,
    await startOnHost(job, 'commands', (link) => link.start({ command, env: user.wishes.env })),
  );
  const newRecorder = recorderFor(job);
  const recording =
    (send: (piece: Buffer) => Promise<void>, record = newRecorder()) =>
    (piece: Buffer): Promise<void> => {
      record(piece);
      return user.stopped.aborted ? Promise.resolve() : send(piece);
    };
  let refused: Exit | undefined;
  const feed = async (): Promise<void> => {
    const refusal = await feedScript(job, host, readsPassword(command ?? ''));
    if (refusal) refused = refuse(job, refusal);
  };
  const exit = await carry(job, host, {
    input: isShell ? feed : undefined,
    output: () => host.output.each(recording((piece) => user.output.write(piece))),
    errors: () => host.errors.each(recording((piece) => user.output.writeError(piece))),
  });
  return refused ?? exit;
}
