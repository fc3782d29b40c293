/** Less than a frame, so that typing and scrolling go on. */
const TURN = 12;

/** A hidden tab's timers wake once a second at best. Messages are not held back. */
function nextTurn(): Promise<void> {
  if (typeof MessageChannel === 'undefined') return new Promise((resolve) => setTimeout(resolve));
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Works through a long list without freezing the page. */
export async function inTurns<Item>(
  items: readonly Item[],
  signal: AbortSignal,
  work: (item: Item) => void,
): Promise<void> {
  let turnEnds = performance.now() + TURN;
  for (const [index, item] of items.entries()) {
    work(item);
    if (index % 16 !== 0 || performance.now() < turnEnds) continue;
    await nextTurn();
    signal.throwIfAborted();
    turnEnds = performance.now() + TURN;
  }
}
