import { useEffect, useEffectEvent, useState } from 'react';
import { useTools } from '@kit/ui/useTools';
import { loadRepertoire, type Repertoire } from './verbs';

const TYPING_PAUSE = 200;

/**
 * It is the code of a dozen screens, which most visits to the palette do without. So it loads at a pause in typing, or
 * at once for a line that `isUrgent`. After a failure the next line tries again.
 */
export function useRepertoire(text: string, isUrgent: boolean): { repertoire?: Repertoire; error?: unknown } {
  const tools = useTools();
  const [repertoire, setRepertoire] = useState<Repertoire>();
  const [failure, setFailure] = useState<{ text: string; error: unknown }>();
  const load = useEffectEvent(() =>
    loadRepertoire(tools).then(
      (loaded) => setRepertoire((known) => known ?? loaded),
      (error: unknown) => setFailure({ text, error }),
    ),
  );
  useEffect(() => {
    if (repertoire || !text) return undefined;
    const timer = setTimeout(() => void load(), isUrgent ? 0 : TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [repertoire, text, isUrgent]);
  return { repertoire, error: failure?.text === text ? failure.error : undefined };
}
