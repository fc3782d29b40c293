import { useRef } from 'react';

/** Runs each piece of work after the one before it. For changes that each read a list and send it back whole. */
export function useInTurn(): (work: () => Promise<unknown>) => Promise<unknown> {
  const last = useRef<Promise<unknown>>(undefined);
  return (work) => {
    last.current = last.current?.then(work, work) ?? work();
    return last.current;
  };
}
