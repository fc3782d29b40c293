import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';

const CHOICES = 'run this in a terminal to type one, or set GATEHOUSE_BACKUP_PASSPHRASE';

/** Nothing that is typed is shown. Ctrl C and Ctrl D give no answer. */
export async function askHidden(questions: readonly string[], signal?: AbortSignal): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  // With a history, the up arrow would repeat a slip in place of the second typing.
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0, signal });
  // In raw mode the terminal does not send the signal itself.
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const lines = terminal[Symbol.asyncIterator]();
  let passphrase: string | undefined;
  try {
    for (const question of questions) {
      process.stderr.write(question);
      const line = await lines.next();
      process.stderr.write('\n');
      if (line.done || !line.value.trim()) throw new Error('no passphrase was typed');
      if (line.value !== (passphrase ?? line.value)) throw new Error('the two passphrases differ');
      passphrase = line.value;
    }
    return passphrase ?? '';
  } finally {
    terminal.close();
  }
}

/** A new passphrase is typed twice, since a slip would make the backup useless. */
export async function backupPassphrase(kind: 'new' | 'existing', signal: AbortSignal): Promise<string> {
  const given = process.env.GATEHOUSE_BACKUP_PASSPHRASE;
  if (given?.trim()) return given;
  if (!process.stdin.isTTY) throw new Error(`it needs a passphrase; ${CHOICES}`);
  return askHidden(['Passphrase of the backup: ', ...(kind === 'new' ? ['The same again: '] : [])], signal);
}
