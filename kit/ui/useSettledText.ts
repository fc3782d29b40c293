import { useEffect, useState } from 'react';

const TYPING_PAUSE = 150;

/** The text as it was at the last pause in typing, so that not every key costs a request. */
export function useSettledText(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
