declare global {
  interface Window {
    /** For each key press, the time until the next frame was painted. */
    keyDelays: number[];
    lastKeyAt: number;
    /** Resolves with the time at which an element of that kind was painted with that text. */
    painted(selector: string, text: string): Promise<number>;
    /** The paint that is being waited for. As the page loads, that of its first row. */
    awaited: Promise<number>;
    /** When the latest of those was put into the page. */
    insertedAt: number;
    /** When the cursor was first painted on a cell of AG Grid. */
    cursorAt?: number;
  }
}

/** The cell that names a row. */
export const ROW = '.names-row';

/** Runs in each page before its own code. */
export function installProbe([row, firstName]: [string, string]): void {
  // A message that is posted from an animation frame arrives just after that frame is painted.
  const nextPaint = (): Promise<number> =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );
  window.keyDelays = [];
  const timeKey = ({ timeStamp }: KeyboardEvent): void => {
    window.lastKeyAt = timeStamp;
    void nextPaint().then((time) => window.keyDelays.push(time - timeStamp));
  };
  window.addEventListener('keydown', timeKey, { capture: true });
  window.addEventListener('focusin', ({ target }) => {
    if (target instanceof Element && target.matches('.ag-cell'))
      void nextPaint().then((time) => (window.cursorAt ??= time));
  });
  window.painted = (selector, text) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`${text} was never shown.`)), 60_000);
      const observer = new MutationObserver(() => {
        if (![...document.querySelectorAll(selector)].some(({ textContent }) => textContent === text)) return;
        observer.disconnect();
        clearTimeout(timer);
        window.insertedAt = performance.now();
        resolve(nextPaint());
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  window.awaited = window.painted(row, firstName);
}
