/** The usual longest gap within a double click. */
const DOUBLE_PRESS_TIME = 500;

const CONTROLS = 'button, a[href], [role="button"], [role="switch"], [role="option"], [role^="menuitem"]';

/** Marks controls that step, such as a pager's, where each of several quick presses counts. */
const STEPPING = '[data-repeats]';

const MODIFIERS = ['Control', 'Meta', 'Shift', 'Alt', 'AltGraph'];

interface Press {
  /** A key's name, or the control that was clicked. */
  what: string | EventTarget | null;
  time: number;
  isSecond: boolean;
}

let latest: Press | undefined;
let didClickAct = false;

function note(what: Press['what'], time: number): void {
  const isSecond = latest?.what === what && time - latest.time < DOUBLE_PRESS_TIME;
  latest = { what, time, isSecond };
}

/** Whether the latest key press or click repeats the one just before it, with nothing in between. */
export const isSecondPress = (): boolean => latest?.isSecond ?? false;

/** Undefined once the user has clicked or typed since. */
export const latestKey = (): string | undefined => (typeof latest?.what === 'string' ? latest.what : undefined);

const within = ({ target }: Event, selector: string): Element | null =>
  target instanceof Element ? target.closest(selector) : null;

const acts = (event: Event): boolean => within(event, CONTROLS) !== null && within(event, STEPPING) === null;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The second click of a pair may land on whatever the first one opened or uncovered, such as a dialog's backdrop. */
const isSurplus = (event: MouseEvent): boolean => event.detail > 1 && (didClickAct || acts(event));

function onMouseDown(event: MouseEvent): void {
  // It would take the focus out of what the first click opened.
  if (isSurplus(event)) swallow(event);
}

function onClick(event: MouseEvent): void {
  // A key or a script made this one.
  if (event.detail === 0) return;
  if (isSurplus(event)) return swallow(event);
  didClickAct = acts(event);
  note(within(event, CONTROLS) ?? event.target, event.timeStamp);
}

function onKeyDown(event: KeyboardEvent): void {
  if (MODIFIERS.includes(event.key)) return;
  const isPress = event.key === 'Enter' || (event.key === ' ' && acts(event));
  // In a text area, and so in the terminal, a held Enter is text.
  if (event.repeat && isPress && !within(event, `textarea, ${STEPPING}`)) return swallow(event);
  note(event.key, event.timeStamp);
}

/** Makes a double click or a held key one press, for every control on the page. Returns what ends that. */
export function watchPresses(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.addEventListener('mousedown', onMouseDown, options);
  window.addEventListener('click', onClick, options);
  window.addEventListener('keydown', onKeyDown, options);
  window.addEventListener('input', () => (latest = undefined), options);
  return () => {
    listening.abort();
    latest = undefined;
  };
}
