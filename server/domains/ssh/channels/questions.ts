import { StringDecoder } from 'node:string_decoder';
import type { Question } from '@contract/sessions/terminal';
import { printable } from '../words';
import type { UserChannel } from './userChannel';

const LONGEST_ANSWER = 512;

/** Reads one line on the user's terminal. It is neither recorded nor logged. */
export async function askOnTerminal(user: UserChannel, { text, isSecret }: Question): Promise<string> {
  const write = (shown: string): Promise<void> => user.output.write(Buffer.from(shown));
  const decoder = new StringDecoder();
  const answer: string[] = [];
  const prompt = text.trim().split('\n').map(printable).join('\r\n');
  await write(/[:：?？]$/.test(prompt) ? `${prompt} ` : `${prompt}: `);
  for (;;) {
    const byte = await user.input.next(1);
    const key = byte && decoder.write(byte);
    if (key === undefined || key === '\x03' || key === '\x04') user.stop();
    if (user.stopped.aborted || key === '\r' || key === '\n') break;
    if (key === '\x7f' || key === '\b') {
      if (answer.pop() && !isSecret) await write('\b \b');
    } else if (key && !/\p{Cc}/u.test(key) && answer.length < LONGEST_ANSWER) {
      answer.push(key);
      if (!isSecret) await write(key);
    }
  }
  await write('\r\n');
  user.stopped.throwIfAborted();
  return answer.join('');
}
