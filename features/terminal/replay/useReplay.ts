import { useEffect, useState } from 'react';
import type { CommandRow } from '@contract/endpoints/sessions';
import { downloadFile } from '@store/files';
import { useSend } from '@store/hooks';
import { resourceApi } from '@store/resourceApi';
import { contentUrl } from '../content';
import type { Cast } from './Cast';
import { readCast } from './readCast';

export interface Replay {
  cast?: Cast;
  commands: readonly CommandRow[];
  /** How much of the recording has arrived, in seconds. */
  arrived: number;
  isWhole: boolean;
  error?: unknown;
}

const NOTHING_YET: Replay = { commands: [], arrived: 0, isWhole: false };

/** One request fetches the recording, so the operation log has one entry for a viewing. */
export function useReplay(id: string, oid: string): Replay & { retry: () => void } {
  const send = useSend();
  const [attempt, setAttempt] = useState(0);
  const [replay, setReplay] = useState(NOTHING_YET);
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const load = async (): Promise<void> => {
      const [{ body }, { results: commands }] = await Promise.all([
        send(downloadFile, { url: contentUrl('sessionRecording', { id, oid }), signal }),
        send(resourceApi('commands').list, { parameters: { session_id: id, order: 'timestamp' } }),
      ]);
      for await (const cast of body ? readCast(body) : [])
        setReplay({ cast, commands, arrived: cast.duration, isWhole: false });
      setReplay((before) => ({ ...before, isWhole: true }));
    };
    load().catch((error: unknown) => signal.aborted || setReplay({ ...NOTHING_YET, error }));
    return () => leaving.abort();
  }, [send, id, oid, attempt]);
  return {
    ...replay,
    retry() {
      setReplay(NOTHING_YET);
      setAttempt(attempt + 1);
    },
  };
}
