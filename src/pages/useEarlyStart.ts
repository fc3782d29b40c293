import { useEffect } from 'react';
import { parsePath } from 'react-router-dom';
import { CONSOLE_BASE } from '@contract/api/http';
import { useTools } from '@kit/ui/useTools';
import { preparePage } from './preparePage';

/** A pointer or a highlight that only passes by starts nothing. */
const POINTER_REST = 70;
const HIGHLIGHT_REST = 200;

/** Enter on a cell follows the link that names its row. */
function linkAtCursor({ type, target }: Event): HTMLAnchorElement | null | undefined {
  if (type !== 'focusin' || !(target instanceof Element) || !target.matches('[role="gridcell"]')) return undefined;
  return target.closest('[role="row"]')?.querySelector<HTMLAnchorElement>('.names-row a');
}

/** Prepares the page of any link that the pointer or the focus rests on, and of the row that the cursor rests on. */
export function usePreparedLinks(): void {
  const { catalogue, dispatch } = useTools();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = (event: Event): void => {
      clearTimeout(timer);
      const ofRow = linkAtCursor(event);
      const link = ofRow ?? (event.target instanceof Element ? event.target.closest('a') : null);
      if (link?.origin !== window.location.origin || !link.pathname.startsWith(`${CONSOLE_BASE}/`)) return;
      const path = { pathname: link.pathname.slice(CONSOLE_BASE.length), search: link.search };
      timer = setTimeout(() => void dispatch(preparePage(catalogue, path)), ofRow ? HIGHLIGHT_REST : POINTER_REST);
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
