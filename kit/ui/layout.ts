import { useCallback, useSyncExternalStore } from 'react';

const PHONE_WIDTH = '(max-width: 991.98px)';

/** For styles. */
export const PHONE = `@media ${PHONE_WIDTH}`;

export function useMediaQuery(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const list = window.matchMedia(query);
      list.addEventListener('change', onChange);
      return () => list.removeEventListener('change', onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => window.matchMedia(query).matches);
}

export const useIsPhone = (): boolean => useMediaQuery(PHONE_WIDTH);

export const TRUNCATE = { minWidth: 0, overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' } as const;

/** The nonce under which the page's policy lets Fluent and the grid insert their styles. */
export const STYLE_NONCE = document.querySelector<HTMLMetaElement>('meta[name="style-nonce"]')?.content;
