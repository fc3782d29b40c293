import { useEffect } from 'react';
import { parsePath } from 'react-router-dom';
import { CONSOLE_BASE } from '@contract/api/http';
import { useTools } from '@kit/ui/useTools';
import { preparePage } from './preparePage';

/** A pointer or a highlight that only passes by starts nothing. */
const POINTER_REST = 70;
const HIGHLIGHT_REST = 200;

/** Prepares the page of any link that the pointer or the focus rests on. */
export function usePreparedLinks(): void {
  const { catalogue, dispatch } = useTools();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = ({ target }: Event): void => {
      clearTimeout(timer);
      const link = target instanceof Element ? target.closest('a') : null;
      if (link?.origin !== window.location.origin || !link.pathname.startsWith(`${CONSOLE_BASE}/`)) return;
      const path = { pathname: link.pathname.slice(CONSOLE_BASE.length), search: link.search };
      timer = setTimeout(() => void dispatch(preparePage(catalogue, path)), POINTER_REST);
    };
    const listening = new AbortController();
    for (const type of ['pointerover', 'focusin'])
      document.addEventListener(type, follow, { signal: listening.signal });
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [catalogue, dispatch]);
}

/** Prepares the page that the palette's highlighted line leads to. */
export function usePreparedPath(path: string | undefined): void {
  const { catalogue, dispatch } = useTools();
  useEffect(() => {
    if (!path) return undefined;
    const { pathname = '', search = '' } = parsePath(path);
    const timer = setTimeout(() => void dispatch(preparePage(catalogue, { pathname, search })), HIGHLIGHT_REST);
    return () => clearTimeout(timer);
  }, [path, catalogue, dispatch]);
}
