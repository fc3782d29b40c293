import { useEffect, useEffectEvent, useState } from 'react';

/** Longer than the gap between a quick typist's keys, as each search is a dozen requests. */
const TYPING_PAUSE = 200;
/** How long the quick searches wait for a slow one, so that the best of all can stand first. */
const PATIENCE = 1000;

export interface Finds<Found> {
  /** In the order of arrival. A batch never changes once it is there. */
  batches: Found[][];
  isSearching: boolean;
  error?: unknown;
}

/** Runs searches for a text once typing pauses. Answers to an earlier text are withheld, so Enter cannot take one. */
export function useFinds<Found>(
  text: string | undefined,
  searchesFor: (text: string) => Promise<Found[]>[],
): Finds<Found> {
  const [state, setState] = useState<Finds<Found> & { text?: string }>({ batches: [], isSearching: false });
  const start = useEffectEvent(searchesFor);
  useEffect(() => {
    if (text === undefined) return undefined;
    let isWanted = true;
    const search = async (): Promise<void> => {
      const finds: Finds<Found> = { batches: [], isSearching: true };
      const searches = start(text);
      const arrived = searches.map((): Found[] => []);
      const all = Promise.all(
        searches.map((each, index) =>
          each.then(
            (found) => (arrived[index] = found),
            (error: unknown) => (finds.error = error),
          ),
        ),
      ).then(() => (finds.isSearching = false));
      while (isWanted) {
        await Promise.race([all, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
        finds.batches = [...finds.batches, arrived.flatMap((found) => found.splice(0))];
        if (isWanted) setState({ ...finds, text });
        if (!finds.isSearching) return;
      }
    };
    const timer = setTimeout(() => void search(), text ? TYPING_PAUSE : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  return text !== undefined && state.text === text ? state : { batches: [], isSearching: text !== undefined };
}
