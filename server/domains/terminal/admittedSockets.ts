import { setMaxListeners } from 'node:events';
import { isObject, type Json, valueText } from '@contract/api/json';
import type { Question } from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';
import { secret, text } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import type { Connection } from '../../engine/requests/route';
import { isDiskFull } from '../../storage/disk';
import { admit, explain, type Pass, type Visitor } from './admission';
import { sendFrame } from './audience';
import { whenAborted } from './ending';

const START_FIELDS = { systemUser: text({ max: 36 }), username: text({ max: 128 }), password: secret({ max: 512 }) };

export function firstFrame(connection: Connection, signal: AbortSignal): Promise<Json | undefined> {
  return new Promise((resolve) => {
    connection.onMessage(resolve);
    void whenAborted(signal).then(() => resolve(undefined));
  });
}

interface Admitted {
  pass: Pass;
  start: Json;
  /** Aborts when the socket closes or the server stops. */
  signal: AbortSignal;
  /** From then on, the socket's closing does not abort the signal. */
  outlastSocket: () => void;
}

function visitorAt(connection: Connection): Visitor {
  let answer: ((text: string) => void) | undefined;
  connection.onMessage((frame) => isObject(frame) && frame.type === 'answer' && answer?.(valueText(frame.text)));
  return {
    from: 'WT',
    waiting: (message, ticket) => sendFrame(connection, { type: 'waiting', ticket, message }),
    ask(question: Question) {
      sendFrame(connection, { type: 'question', ...question });
      return new Promise((resolve) => (answer = resolve));
    },
  };
}

/**
 * Waits for the browser's first frame, checks the grant and any approval, and hands over to `work`. The message that
 * it returns, or the reason for a failure, is the socket's last frame.
 */
export async function serveAdmitted(
  connection: Connection,
  context: Context,
  work: (admitted: Admitted) => Promise<string>,
): Promise<void> {
  const finished = new AbortController();
  const signal = AbortSignal.any([context.services.background.signal, finished.signal]);
  // Each request to the host listens to it, and a folder full of links makes many at once.
  setMaxListeners(0, signal);
  const leave = (): void => finished.abort();
  const outlastSocket = (): void => connection.closed.removeEventListener('abort', leave);
  connection.closed.addEventListener('abort', leave);
  const start = await firstFrame(connection, signal);
  if (start === undefined) return;
  const serve = async (): Promise<string> => {
    // The browser's own form asks for a manual login.
    const { systemUser, username = '', password = null } = parseFields(START_FIELDS, start, context);
    const choice = { asset: context.parameter('asset'), systemUser, username, password };
    return work({ pass: await admit(context, choice, visitorAt(connection), signal), start, signal, outlastSocket });
  };
  try {
    const message = await serve().catch((error: unknown) => {
      if (signal.aborted) return '';
      return isDiskFull(error) ? context.t('terminal.diskFull') : explain(error);
    });
    sendFrame(connection, { type: 'ended', message });
    connection.close();
  } finally {
    // Drops the connection to the host.
    finished.abort();
  }
}
