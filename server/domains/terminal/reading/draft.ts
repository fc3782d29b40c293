import { ESCAPE, isErase, isRecall, isText, KILL_LINE, PASTE_END, PASTE_START } from './keys';

/** What stood round the cursor when a key was pressed there. */
export interface Anchor {
  prompt: string;
  rightPrompt: string;
  hasTextBelow: boolean;
}

/** After Escape, or with Alt, these fetch earlier text. */
const RECALL_AFTER_ESCAPE = /^[k\-._/?<pP]/;

/** The keys of one line. */
export class Draft {
  typed = '';
  /** Keys such as Tab and the arrows have changed the line in ways that only the screen shows. */
  isEdited = false;
  hasRecalled = false;
  hasCompleted = false;
  hasSearched = false;
  /** As in vi mode. */
  hasEscaped = false;
  isPasting = false;
  /** The line editor has drawn its prompt after the terminal's echo of the first keys. */
  isAskew = false;
  wasRedrawn = false;
  /** The text that was typed after the last of those keys. */
  tail = '';
  /** Where the line began, and where it went on if the host drew another prompt meanwhile. */
  readonly anchors: Anchor[] = [];
  /** The cursor's row before the latest keys, to see whether the host has acted on them. */
  before = '';
  private lastKey = '';

  get isEmpty(): boolean {
    return !this.isEdited && this.typed === '';
  }

  /** Whether the last key may take the host a while, and bring any text. */
  get isFetching(): boolean {
    return !this.isPasting && (this.lastKey === '\t' || isRecall(this.lastKey));
  }

  /** tmux takes the key after Ctrl B for itself. */
  get awaitsSecondKey(): boolean {
    return this.lastKey === '\x02' || this.lastKey === '\x18';
  }

  get quotesEnter(): boolean {
    return this.lastKey === ESCAPE || this.lastKey === '\x16';
  }

  addAnchor(anchor: Anchor): void {
    if (this.anchors.length > 3) this.anchors.splice(1, 1);
    this.anchors.push(anchor);
  }

  press(key: string, takesPastes: boolean): void {
    if (key === PASTE_START || key === PASTE_END) this.isPasting = key === PASTE_START && takesPastes;
    else if (this.isPasting && /^[\r\n\t]/.test(key)) this.append(key.replace('\r', '\n'));
    else if (isText(key) && this.lastKey === ESCAPE) {
      this.hasRecalled ||= RECALL_AFTER_ESCAPE.test(key);
      this.append(key);
      this.tail = '';
    } else if (isText(key)) this.append(key);
    else if (isErase(key) && !this.isPasting) this.erase();
    else if (key === KILL_LINE && !this.isPasting && !this.typed.includes('\n')) this.clear();
    else this.edit(key);
    this.lastKey = key;
  }

  private append(text: string): void {
    this.typed += text;
    this.tail += text;
  }

  private clear(): void {
    this.typed = '';
    this.tail = '';
  }

  private erase(): void {
    const width = /[\udc00-\udfff]/.test(this.typed.slice(-1)) ? 2 : 1;
    this.typed = this.typed.slice(0, -width);
    this.tail = this.tail.slice(0, -width);
  }

  private edit(key: string): void {
    this.isEdited = true;
    this.hasRecalled ||= isRecall(key);
    this.hasEscaped ||= key === ESCAPE;
    this.hasSearched ||= key === '\x12';
    this.hasCompleted ||= key === '\t';
    this.tail = '';
    if (key === '\t') this.typed += key;
  }
}
