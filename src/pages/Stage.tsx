import { makeStyles } from '@fluentui/react-components';
import { type ReactNode, type UIEvent, useLayoutEffect, useRef, useState } from 'react';
import type { PagePresence } from '@store/pagePresence';

const useStyles = makeStyles({ box: { display: 'contents' } });

interface StageProps {
  isShown: boolean;
  presence: PagePresence;
  children: ReactNode;
}

/**
 * Holds a page's elements, and takes them out of the document while the page is put away. There they can take no focus,
 * say nothing to a screen reader and cost no layout. React's own `Activity` would make AG Grid destroy itself.
 */
export function Stage({ isShown, presence, children }: StageProps): ReactNode {
  const styles = useStyles();
  const place = useRef<HTMLDivElement>(null);
  const page = useRef<HTMLDivElement>(null);
  const focused = useRef<Element>(null);
  // The browser forgets these. They are noted as they change, since reading them on the way out would force a layout.
  const [scrolled] = useState(() => new Map<Element, ScrollToOptions>());
  const noteScroll = ({ target }: UIEvent): void => {
    if (!(target instanceof Element) || !target.isConnected) return;
    for (const element of scrolled.keys()) if (!element.isConnected) scrolled.delete(element);
    scrolled.set(target, { top: target.scrollTop, left: target.scrollLeft });
  };
  useLayoutEffect(() => {
    const element = page.current;
    if (!element) return undefined;
    const putAway = (): void => {
      if (element.isConnected)
        focused.current = element.contains(document.activeElement) ? document.activeElement : null;
      element.remove();
      presence.hide();
    };
    if (!isShown) return putAway();
    if (!element.isConnected) {
      place.current?.append(element);
      for (const [scroller, position] of scrolled) scroller.scrollTo(position);
      if (focused.current instanceof HTMLElement) focused.current.focus({ preventScroll: true });
    }
    presence.show();
    // As a clean-up it runs before the next page measures itself.
    return putAway;
  }, [isShown, presence, scrolled]);
  return (
    <div ref={place} className={styles.box}>
      <div ref={page} className={styles.box} onScrollCapture={noteScroll}>
        {children}
      </div>
    </div>
  );
}
