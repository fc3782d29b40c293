import { useLayoutEffect } from 'react';
import { isComposing } from './CommandScope';

/** After a longer wait nobody expects their keys to act any more. */
const LONGEST_HOLD = 5000;

const NAMED_KEYS = /^(Enter|Escape|Backspace|Delete|Arrow\w+)$/;

const holds = new Set<object>();
const replayed = new WeakSet<Event>();
/** Key presses, and text that came without any. */
let held: (KeyboardEvent | string)[] = [];
let replayTimer: ReturnType<typeof setTimeout> | undefined;

/** The browser's own keys, such as Ctrl+R and Tab, work as ever. */
function isOurs(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (isComposing(event) || altKey) return false;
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

/** Without text it erases, as Backspace does. */
function type(target: Element, text: string): void {
  if (!(target instanceof HTMLInputElement) || target.selectionStart === null || target.readOnly) return;
  const end = target.selectionEnd ?? 0;
  const start = text === '' && target.selectionStart === end ? Math.max(0, end - 1) : target.selectionStart;
  target.setRangeText(text, start, end, 'end');
  target.dispatchEvent(new InputEvent('input', { bubbles: true }));
}

/** A browser acts on real presses only, so this also does what it would have done. */
function press(target: Element, { key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): void {
  const settings = { key, code, ctrlKey, metaKey, shiftKey, bubbles: true, cancelable: true };
  const copy = new KeyboardEvent('keydown', settings);
  replayed.add(copy);
  if (target.dispatchEvent(copy) && !ctrlKey && !metaKey) {
    if (key.length === 1) type(target, key);
    else if (key === 'Backspace') type(target, '');
    else if (key === 'Enter' && target instanceof HTMLElement && target.matches('button, a[href]')) target.click();
  }
  target.dispatchEvent(new KeyboardEvent('keyup', settings));
}

/** One key a task, so that each finds the screen as the one before has left it. */
function replaySoon(): void {
  clearTimeout(replayTimer);
  if (held.length === 0) return;
  replayTimer = setTimeout(() => {
    const next = holds.size === 0 ? held.shift() : undefined;
    if (!next) return;
    const target = document.activeElement ?? document.body;
    if (typeof next === 'string') type(target, next);
    else press(target, next);
    replaySoon();
  });
}

/** For text that was pasted or composed. It takes its turn among the keys. */
export function holdText(text: string): void {
  if (text) held.push(text);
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
