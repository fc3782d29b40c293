import { skipToken } from '@reduxjs/toolkit/query';
import { useState } from 'react';
import { isOver, type LogFrame } from '@contract/jobs/jobs';
import { api } from '@store/api';
import { useOrganisationId } from '@store/hooks';
import { openSocket } from '@store/socket';
import { appendText, NO_TEXT, type TerminalText } from './terminalText';

interface Log extends Pick<LogFrame, 'state' | 'canStop'> {
  text: TerminalText;
  isLost: boolean;
}

export interface TaskLog extends Log {
  /** Reads the log again from its start. */
  reconnect: () => void;
}

interface Followed {
  task: string;
  type: string;
  organisation: string | undefined;
  attempt: number;
}

const EMPTY: Log = { text: NO_TEXT, isLost: false };

const { taskLog } = api.injectEndpoints({
  endpoints: (build) => ({
    taskLog: build.query<Log, Followed>({
      queryFn: () => ({ data: EMPTY }),
      keepUnusedDataFor: 0,
      async onCacheEntryAdded({ task, type, organisation }, entry) {
        await entry.cacheDataLoaded;
        // Replaced whole, since a draft of a long log would be walked for each frame.
        let log = EMPTY;
        const change = (changes: Partial<Log>): void => {
          log = { ...log, ...changes };
          entry.updateCachedData(() => log);
        };
        const socket = openSocket<Partial<LogFrame>, { task: string; type: string }>(
          { operation: 'taskLogSocket', organisation },
          {
            onOpen: (): void => socket.send({ task, type }),
            onFrame: ({ message = '', state, canStop }) =>
              change({ text: appendText(log.text, message), ...(state && { state, canStop }) }),
            onLost: () => change({ isLost: !log.state || !isOver(log.state) }),
          },
        );
        await entry.cacheEntryRemoved;
        socket.close();
      },
    }),
  }),
}).endpoints;

/** Follows a log over its socket. A core keeps the logs of a task's runs apart, under the type `ansible`. */
export function useTaskLog(task: string | undefined, type = 'celery'): TaskLog {
  const organisation = useOrganisationId();
  const [attempt, setAttempt] = useState(0);
  const { currentData = EMPTY } = taskLog.useQuery(task ? { task, type, organisation, attempt } : skipToken, {
    refetchOnMountOrArgChange: false,
  });
  return { ...currentData, reconnect: () => setAttempt(attempt + 1) };
}
