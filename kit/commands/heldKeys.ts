import { useLayoutEffect } from 'react';

/** After a longer wait nobody expects their keys to act any more. */
const LONGEST_HOLD = 5000;

const NAMED_KEYS = /^(Enter|Escape|Backspace|Delete|Arrow\w+)$/;

const holds = new Set<object>();
const replayed = new WeakSet<Event>();
let held: KeyboardEvent[] = [];
let replayTimer: ReturnType<typeof setTimeout> | undefined;

/** The browser's own keys, such as Ctrl+R and Tab, work as ever. */
function isOurs({ key, ctrlKey, metaKey, altKey, isComposing }: KeyboardEvent): boolean {
  if (isComposing || altKey) return false;
  return ctrlKey || metaKey ? key === 'k' : key.length === 1 || NAMED_KEYS.test(key);
}

function hold(event: KeyboardEvent): void {
  // A key that comes during the replay waits for its turn too.
  if ((holds.size === 0 && held.length === 0) || replayed.has(event) || !isOurs(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!event.repeat) held.push(event);
}

window.addEventListener('keydown', hold, true);

/** What the browser does for a real key press, and not for one that a script sends. */
function actOn(target: Element, { key, ctrlKey, metaKey }: KeyboardEvent): void {
  if (ctrlKey || metaKey) return;
  if (key === 'Enter' && target instanceof HTMLElement && target.matches('button, a[href]')) return target.click();
  if (!(target instanceof HTMLInputElement) || target.selectionStart === null || target.readOnly) return;
  if (key.length > 1 && key !== 'Backspace') return;
  const end = target.selectionEnd ?? 0;
  const start = key === 'Backspace' && target.selectionStart === end ? Math.max(0, end - 1) : target.selectionStart;
  target.setRangeText(key === 'Backspace' ? '' : key, start, end, 'end');
  target.dispatchEvent(new InputEvent('input', { bubbles: true }));
}

/** One key a task, so that each finds the screen as the one before has left it. */
function replaySoon(): void {
  clearTimeout(replayTimer);
  if (held.length === 0) return;
  replayTimer = setTimeout(() => {
    const press = holds.size === 0 ? held.shift() : undefined;
    if (!press) return;
    const { key, code, ctrlKey, metaKey, shiftKey } = press;
    const settings = { key, code, ctrlKey, metaKey, shiftKey, bubbles: true, cancelable: true };
    const target = document.activeElement ?? document.body;
    const copy = new KeyboardEvent('keydown', settings);
    replayed.add(copy);
    if (target.dispatchEvent(copy)) actOn(target, copy);
    target.dispatchEvent(new KeyboardEvent('keyup', settings));
    replaySoon();
  });
}

/** For when what the keys were meant for will not come. Anywhere else, a typed word would be a row of commands. */
export function dropHeldKeys(): void {
  held = [];
}

/** Stands where a part is still loading. Keys that are pressed meanwhile reach that part once it is there. */
export function HeldKeys(): null {
  useLayoutEffect(() => {
    const own = {};
    holds.add(own);
    const timer = setTimeout(() => {
      holds.delete(own);
      dropHeldKeys();
    }, LONGEST_HOLD);
    return () => {
      clearTimeout(timer);
      holds.delete(own);
      replaySoon();
    };
  }, []);
  return null;
}
