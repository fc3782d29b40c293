import { createContext, useContext, useEffect, useEffectEvent } from 'react';

/**
 * Whether a page is on screen, or is kept mounted for the way back. It is no React state, since nothing should have to
 * render again before a kept page shows.
 */
export class PagePresence {
  isShown = true;
  private readonly watchers = new Set<() => void>();
  private frame = 0;

  /** Tells of each change. Returns what ends that. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  hide(): void {
    this.isShown = false;
    cancelAnimationFrame(this.frame);
    this.tell();
  }

  show(): void {
    if (this.isShown) return;
    this.isShown = true;
    // What the watchers then do must not hold up the paint.
    this.frame = requestAnimationFrame(() => setTimeout(() => this.tell()));
  }

  private tell(): void {
    for (const watcher of [...this.watchers]) watcher();
  }
}

/** What lies outside any page is always shown. */
export const PagePresenceContext = createContext(new PagePresence());

/** Runs each time that the user comes back to a kept page. */
export function useOnReturn(handler: () => void): void {
  const presence = useContext(PagePresenceContext);
  const onReturn = useEffectEvent(handler);
  useEffect(() => presence.watch(() => presence.isShown && onReturn()), [presence]);
}

/** A timer that rests while its page is put away. */
export function useIntervalWhileShown(handler: () => void, delay: number): void {
  const presence = useContext(PagePresenceContext);
  const onTick = useEffectEvent(handler);
  useEffect(() => {
    const timer = setInterval(() => presence.isShown && onTick(), delay);
    return () => clearInterval(timer);
  }, [presence, delay]);
}
