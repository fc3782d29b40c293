import { useEffect, useState } from 'react';
import { OPERATIONS } from '@contract/endpoints';
import { isOver, type LogFrame } from '@contract/jobs/jobs';
import { appendText, NO_TEXT, type TerminalText } from './terminalText';

export interface TaskLog extends Pick<LogFrame, 'state' | 'canStop'> {
  text: TerminalText;
  isLost: boolean;
  /** Reads the log again from its start. */
  reconnect: () => void;
}

const EMPTY = { text: NO_TEXT, isLost: false };

/** Follows a log over its socket. A core keeps the logs of a task's runs apart, under the type `ansible`. */
export function useTaskLog(task: string | undefined, type = 'celery'): TaskLog {
  const [attempt, setAttempt] = useState(0);
  const key = [task, type, attempt].join();
  const [log, setLog] = useState<Omit<TaskLog, 'reconnect'> & { key?: string }>(EMPTY);
  useEffect(() => {
    if (!task) return undefined;
    const socket = new WebSocket(window.location.origin.replace(/^http/, 'ws') + OPERATIONS.taskLogSocket.path);
    const listening = new AbortController();
    const change = (update: (before: typeof log) => Partial<TaskLog>): void =>
      setLog((shown) => {
        const before = shown.key === key ? shown : { ...EMPTY, key };
        return { ...before, ...update(before) };
      });
    const onFrame = ({ data }: MessageEvent<string>): void => {
      const { message = '', state, canStop } = JSON.parse(data) as Partial<LogFrame>;
      change(({ text }) => ({ text: appendText(text, message), ...(state && { state, canStop }) }));
    };
    const { signal } = listening;
    socket.addEventListener('open', () =>
      signal.aborted ? socket.close() : socket.send(JSON.stringify({ task, type })),
    );
    socket.addEventListener('message', onFrame, { signal });
    socket.addEventListener('close', () => change(({ state }) => ({ isLost: !state || !isOver(state) })), { signal });
    return () => {
      listening.abort();
      if (socket.readyState === WebSocket.OPEN) socket.close();
    };
  }, [task, type, key]);
  return { ...(log.key === key ? log : EMPTY), reconnect: () => setAttempt(attempt + 1) };
}
