import type { ServerChannel, Session } from 'ssh2';
import { LARGEST_TERMINAL, type TerminalSize } from '@contract/sessions/terminal';
import { keptToWindow } from '../../../adapters/sshChannels';
import { UserChannel, type Wishes } from './userChannel';

/** Any other variable, such as `BASH_ENV` or `PROMPT_COMMAND`, could run what no filter has judged. */
const LOCALE_VARIABLE =
  /^(?:LANG|LANGUAGE|LC_(?:ALL|ADDRESS|COLLATE|CTYPE|IDENTIFICATION|MEASUREMENT|MESSAGES|MONETARY|NAME|NUMERIC|PAPER|TELEPHONE|TIME))$/;
const PLAIN_NAME = /^[\w.@:+-]{1,64}$/;

/** With neither, it is the account's shell. */
export interface Work {
  command?: string;
  subsystem?: string;
}

export interface Listeners {
  onWork(user: UserChannel, work: Work): void;
  onRefused(what: 'agent' | 'x11'): void;
}

/** It is there only where the client wants an answer. */
type Answer = (() => void) | undefined;

/** A client whose input is no terminal sends noughts. */
function sizeOf({ cols, rows }: { cols: number; rows: number }): TerminalSize {
  return {
    columns: Math.min(Math.max(cols || 80, 2), LARGEST_TERMINAL.columns),
    rows: Math.min(rows || 24, LARGEST_TERMINAL.rows),
  };
}

/** Gathers a channel's requests, and hands it over once the client starts something. `gone` aborts when it closes. */
export function receiveRequests(session: Session, gone: AbortSignal, listeners: Listeners): void {
  const wishes: Wishes = { env: {} };
  let user: UserChannel | undefined;
  // Accepting at once is what keeps the input, and its end, while the host is not ready yet.
  const start = (accept: () => ServerChannel | undefined, work: Work): void => {
    const channel = accept();
    if (!channel) return;
    user = new UserChannel(keptToWindow(channel), wishes, gone);
    listeners.onWork(user, work);
  };
  const refusing = (what: 'agent' | 'x11') => (_: Answer, reject: Answer) => {
    listeners.onRefused(what);
    reject?.();
  };
  session
    .on('pty', (accept: Answer, reject: Answer, request?: { cols: number; rows: number; term?: string }) => {
      if (user || !request) return reject?.();
      const { term = '' } = request;
      wishes.pty = { term: PLAIN_NAME.test(term) ? term : 'xterm', ...sizeOf(request) };
      accept?.();
    })
    .on('window-change', (accept: Answer, _, request) => {
      if (wishes.pty) Object.assign(wishes.pty, sizeOf(request));
      for (const listener of user?.resizeListeners ?? []) listener();
      accept?.();
    })
    .on('env', (accept: Answer, reject: Answer, { key, val }) => {
      if (user || !LOCALE_VARIABLE.test(key) || !PLAIN_NAME.test(val)) return reject?.();
      wishes.env[key] = val;
      accept?.();
    })
    .on('signal', (accept: Answer, _, { name }) => {
      user?.onSignal?.(name);
      accept?.();
    })
    .on('auth-agent', refusing('agent'))
    .on('x11', refusing('x11'))
    .on('shell', (accept) => start(accept, {}))
    .on('exec', (accept, _, { command }) => start(accept, { command }))
    .on('subsystem', (accept, _, { name }) => start(accept, { subsystem: name }));
}
