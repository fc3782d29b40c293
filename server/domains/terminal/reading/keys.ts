export const INTERRUPT = '\x03';
export const END_OF_INPUT = '\x04';
export const KILL_LINE = '\x15';
/** Runs the line as Enter does, and fetches the next one from the history. */
export const RUN_AND_FETCH = '\x0f';
export const ESCAPE = '\x1b';
/** Ctrl L: a line editor clears the screen, and draws its line anew. */
export const REDRAW = '\x0c';
export const LEFT = '\x1b[D';
export const RIGHT = '\x1b[C';
export const PASTE_START = '\x1b[200~';
export const PASTE_END = '\x1b[201~';

/** A run of text, a whole sequence such as a cursor key's, the start of one at the very end, or a control key. */
const KEY = /[^\0-\x1f\x7f]+|\x1b(?:\[[0-?]*[ -/]*[@-~]|O[A-Za-z]|(?:\[[0-?]{0,32}[ -/]?|O)?$)|[^]/y;
const UNFINISHED = /^\x1b(?:\[[0-?]*[ -/]?|O)?$/;
/** With the keypad's, and as terminals with an extended keyboard protocol send them. */
const ENTER = /^(?:[\r\n\x0f]|\x1b(?:OM|\[(?:13|57414)(?:;[\d:]+)?u|\[27;\d+;13~))$/;
/** Up, Page Up, Ctrl P, Ctrl R and Ctrl Y. */
const RECALL = /^(?:[\x10\x12\x19]|\x1b(?:[[O][\d;]*A|\[5~))$/;
/** What a terminal says by itself: its kind, cursor position, modes, focus, colours and version. */
const REPORTS =
  /^(?:\x1b(?:\[(?:[?>][\d;]*(?:[cu]|\$y)|\d+;\d+R|[\d;]+t|[IO])|\][\d;]+rgb:[\da-f/]+(?:\x07|\x1b\\)|P>\|[\w .()-]+\x1b\\))+$/;

/** The terminal's own echo of a key that no program has read yet. */
export const UNREAD_KEY = /\^[[A-Z]/;

export function keyAt(keys: string, index: number): string {
  KEY.lastIndex = index;
  return KEY.exec(keys)?.[0] ?? '';
}

export const isText = (key: string): boolean => key >= ' ' && key !== '\x7f';
export const isErase = (key: string): boolean => key === '\x7f' || key === '\b';
export const isUnfinished = (key: string): boolean => UNFINISHED.test(key);
export const isEnter = (key: string): boolean => ENTER.test(key);
export const isRecall = (key: string): boolean => RECALL.test(key);
export const isReport = (keys: string): boolean => keys.length < 1000 && REPORTS.test(keys);
