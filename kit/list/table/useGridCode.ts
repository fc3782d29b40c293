import { useEffect, useState } from 'react';
import { useTools } from '../../ui/useTools';
import type * as GridCode from '../grid/Grid';

/** The grid's code, asked for only once the plain table has been painted, so that it holds up no row. */
export function useGridCode(): typeof GridCode | undefined {
  const { reportFailure } = useTools();
  const [code, setCode] = useState<typeof GridCode>();
  useEffect(() => {
    if (code) return undefined;
    let timer: number | undefined;
    const load = (): void => void import('../grid/Grid').then(setCode, reportFailure);
    const frame = requestAnimationFrame(() => (timer = window.setTimeout(load)));
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [code, reportFailure]);
  return code;
}
