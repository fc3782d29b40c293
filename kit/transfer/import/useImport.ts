import { useCallback, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import type { Dialect } from '@spreadsheets/reading/table';
import { Titles } from '@spreadsheets/titles';
import { type Mode, type Target, WORDINGS } from './planner';
import { readFile } from './readFile';
import { ImportSession, type ImportState } from './session';

interface Loaded {
  file?: Blob;
  /** What the user has chosen, in place of what would be detected. */
  dialect: Dialect;
  session?: ImportSession;
  error?: unknown;
}

export interface Importing extends Loaded {
  isReading: boolean;
  state: ImportState | undefined;
  read: (file: Blob, dialect: Dialect, mode: Mode) => Promise<void>;
  /** Forgets the file, and may say why. */
  clear: (error?: unknown) => void;
}

const noSubscription = () => (): void => undefined;
const noState = (): undefined => undefined;

/** The file that is being imported. Its work ends when another takes its place, or the dialog closes. */
export function useImport(target: Target, onSession: (session: ImportSession) => void): Importing {
  const [loaded, setLoaded] = useState<Loaded>({ dialect: {} });
  const [isReading, setReading] = useState(false);
  const [titles] = useState(() => new Titles(target.source.resource, target.fields, WORDINGS));
  const reading = useRef<AbortController>(undefined);
  const { session } = loaded;
  const state = useSyncExternalStore(session?.subscribe ?? noSubscription, session?.getState ?? noState);
  useEffect(() => () => session?.stop(), [session]);
  useEffect(() => () => reading.current?.abort(), []);

  const read: Importing['read'] = useCallback(
    async (file, dialect, mode) => {
      reading.current?.abort();
      const { signal } = (reading.current = new AbortController());
      setReading(true);
      try {
        const options = { ...dialect, knownTitles: titles.known };
        const table = await readFile({ file, options, readsInventories: target.sheet.readsInventories }, signal);
        const started = new ImportSession(target, table, titles, { mode });
        started.preview();
        onSession(started);
        setLoaded({ file, dialect, session: started });
      } catch (error) {
        if (!signal.aborted) setLoaded({ file, dialect, error });
      }
      if (!signal.aborted) setReading(false);
    },
    [target, titles, onSession],
  );
  const clear: Importing['clear'] = useCallback((error) => {
    reading.current?.abort();
    setReading(false);
    setLoaded({ dialect: {}, error });
  }, []);
  return { ...loaded, isReading, state, read, clear };
}
