import type { TerminalSize } from '@contract/sessions/terminal';
import { anchorFirstKey, anchorLaterKey, NO_PROMPT } from './anchoring';
import { Draft } from './draft';
import { type Entry, entryOf, isInEditor, type Scene } from './entry';
import {
  END_OF_INPUT,
  INTERRUPT,
  isEnter,
  isRecall,
  isText,
  isUnfinished,
  keyAt,
  PASTE_START,
  RUN_AND_FETCH,
} from './keys';
import { Pace } from './pace';
import { type Handover, Patience, signatureOf } from './patience';
import { Prompts } from './prompts';
import { Running } from './running';
import { Screen } from './screen';
import { Script, type Statement } from './script';
import { TypedAhead } from './typedAhead';

/** With Ctrl C, Ctrl Z and Ctrl \, which end or suspend what is running. */
const SIGNALS = [INTERRUPT, '\x1a', '\x1c'];
const LEAVES_EDITOR = /:(?:w?q|x)a?!?$/;
const ECHO_TIME = 300;

/** The session round the line. */
export interface LineOwner {
  sendKeys(keys: string): void;
  /** Ends any wait for the host. */
  isGivenUp(): boolean;
  /** The host has shown that an earlier line was a command. Undefined if it has not shown which. */
  onLateCommand(text: string | undefined): void;
}

/** Follows the keys and the screen, to tell what a press of Enter would hand over, and to whom. */
export class CommandLine implements Scene {
  readonly prompts = new Prompts();
  readonly screen: Screen;
  draft = new Draft();
  running: Running;
  private readonly script = new Script();
  private readonly typedAhead = new TypedAhead(this.prompts, (text) => this.noteSighting(text));
  private readonly pace: Pace;
  private readonly patience: Patience;
  private handover: Handover | undefined;
  /** The start of a key's sequence, whose rest is in the next frame. */
  private partial = '';
  /** The last line that was typed after text which may be a prompt. It is one if it comes again. */
  private answer: Entry | undefined;
  private isEchoOwed = false;

  /** `command` is what the host was asked to run in place of a shell. */
  constructor(
    size: TerminalSize,
    latency: number,
    private readonly owner: LineOwner,
    command = 'sh',
  ) {
    this.pace = new Pace(latency);
    this.patience = new Patience(this.pace, owner.sendKeys.bind(owner), owner.isGivenUp.bind(owner));
    this.running = new Running(command, 0, this.pace);
    this.screen = new Screen(size, {
      rowEnded: (wasEdited) => this.noteRow(wasEdited),
      promptMarked: () => this.prompts.learn(this.screen.pane().beforeCursor),
      drawn: () => this.noteDrawn(),
    });
    this.expectPrompt();
  }

  /** Returns it without the echo of keys, which may be a password's, and so is no part of a command's output. */
  noteOutput(data: string): string {
    const { pace, draft } = this;
    const isEcho = draft.typed !== '' && !(pace.isAnswered && pace.isOverdue(ECHO_TIME));
    const rest = this.isEchoOwed ? data.replace(/^[^\r\n]*/, '') : data;
    this.isEchoOwed &&= rest === '';
    pace.noteOutput();
    this.screen.write(data);
    return isEcho ? '' : rest;
  }

  /** Waits until the host is ready for the first of these keys. */
  async prepare(keys: string): Promise<void> {
    const { draft, handover } = this;
    if (keys.startsWith(INTERRUPT) || this.isStreaming) return;
    if (draft.anchors.length > 0) {
      if (this.isStep(keyAt(keys, 0), keys)) await this.patience.forKeys(this);
      return;
    }
    if (handover) await this.patience.forPrompt(this, handover, keys);
    if (keys.startsWith(PASTE_START)) await this.patience.forPasteMode(this);
    await this.screen.drawn();
  }

  /** Takes keys up to one that needs a decision or a wait, and says how many. `enter` is one that would run the line. */
  type(keys: string): { count: number; enter: string } {
    const { draft, screen, partial } = this;
    const all = partial + keys;
    let index = 0;
    let enter = '';
    this.partial = '';
    this.anchor();
    while (index < all.length && this.draft === draft) {
      const key = keyAt(all, index);
      if (isUnfinished(key) && index + key.length === all.length) this.partial = key;
      else if (this.submits(key)) enter = key;
      if (enter || (index > partial.length && this.isStep(key, keys))) break;
      if (index <= partial.length && !this.isStreaming) draft.before = signatureOf(screen);
      if (!this.partial) this.press(key);
      index += key.length;
    }
    const count = Math.max(0, index - partial.length);
    return { count, enter: enter.slice(Math.max(0, partial.length - index)) };
  }

  /** Waits for the host to show the line. */
  async read(): Promise<Entry> {
    const { draft, handover, patience } = this;
    if (this.isStreaming) return { reader: 'text', text: draft.typed };
    const isAnswered = !handover?.isAnswerDue || (await patience.forAnswer(this, handover));
    if (isAnswered && draft.isEmpty && draft.anchors[0] === NO_PROMPT) {
      draft.anchors.length = 0;
      anchorFirstKey(this);
    }
    const isShown = draft.isEmpty || (await patience.forKeys(this));
    if (!isShown || (!isAnswered && draft.hasRecalled)) return { reader: 'unseen', text: '' };
    return this.confirmed(isAnswered ? entryOf(this) : { reader: 'unknown', text: draft.typed });
  }

  /** For a line that must not reach a shell. Undefined once the wait is given up. */
  async awaitReader(): Promise<Entry | undefined> {
    if (this.isStreaming && this.running.wasJustSeenReading) return { reader: 'text', text: this.draft.typed };
    const entry = await this.patience.forReader(this);
    if (entry?.reader === 'text') this.running.noteSeenReading();
    return entry;
  }

  statementOf({ reader, text, prompt }: Entry): Statement {
    const isShown = reader === 'shell';
    return this.script.read(text, isShown ? this.promptOf(prompt) : undefined, !isShown);
  }

  /** Ctrl D only deletes, where there is text under the cursor and the keys are those of Emacs. */
  get mayRunOnEndOfInput(): boolean {
    return !this.screen.isEditing || this.draft.hasEscaped || this.screen.pane().afterCursor === '';
  }

  /** A shell is about to take a new line, so what was typed ahead has gone its way. */
  closeTypedAhead({ reader }: Entry): void {
    if (reader === 'shell' || reader === 'hidden') this.typedAhead.close();
  }

  /** Starts a new line, now that `enter` hands this one over. */
  submit(entry: Entry, enter: string): void {
    const { reader, text } = entry;
    const { draft, screen, running } = this;
    const prompt = this.promptOf(entry.prompt);
    if (reader === 'unknown' || reader === 'hidden' || (reader === 'text' && !prompt))
      this.typedAhead.add(text, reader);
    if (enter === END_OF_INPUT) {
      if (reader === 'shell') this.typedAhead.add(text, 'text');
      running.noteEndOfInput();
      return draft.press(enter, false);
    }
    const statement = this.statementOf(entry);
    if (reader === 'shell' || (text && reader !== 'password'))
      this.script.accept(statement, reader === 'shell' ? prompt : undefined);
    if (reader === 'shell') this.learn(entry);
    if (reader === 'shell' || reader === 'hidden')
      this.running = new Running(statement.whole, screen.editorStarts, this.pace);
    if (reader === 'password') running.notePassword();
    if (reader === 'text') running.noteLines(1);
    running.isConfirmed ||= reader === 'text' && entry.prompt === '';
    this.isEchoOwed = reader === 'unknown' && entry.prompt === undefined && text !== '';
    this.answer = reader === 'unknown' ? entry : undefined;
    const isLastText = reader === 'text' && !running.takesText;
    const leavesEditor = reader === 'editor' && LEAVES_EDITOR.test(text);
    if (
      ['shell', 'hidden', 'password'].includes(reader) ||
      isLastText ||
      leavesEditor ||
      (reader === 'unknown' && entry.prompt)
    )
      this.expectPrompt({ isAnswerDue: reader === 'shell' && !draft.isEmpty, leavesEditor });
    this.startLine();
    if (enter === RUN_AND_FETCH && reader === 'shell') this.draft.isEdited = true;
  }

  /** Ctrl C drops the line, and whatever the terminal still holds. */
  abandon(entry?: Entry): void {
    if (entry?.reader === 'shell') this.learn(entry);
    this.script.reset();
    this.typedAhead.clear();
    this.running = new Running('', this.screen.editorStarts, this.pace);
    this.expectPrompt();
    this.startLine();
  }

  /** A text tool is taking line after line, so none has to wait for its echo. */
  private get isStreaming(): boolean {
    const { running, screen } = this;
    const isAlive = !screen.isEditing && screen.editorStarts === running.editorStarts;
    return running.isConfirmed && running.takesText && isAlive && !this.prompts.has(screen.pane().beforeCursor);
  }

  private promptOf(shown: string | undefined): string | undefined {
    return this.draft.hasSearched ? this.draft.anchors[0]?.prompt : shown;
  }

  private learn({ text, prompt: shown }: Entry): void {
    const { prompts, draft } = this;
    const prompt = this.promptOf(shown) ?? '';
    if (text.trim() && (prompts.has(prompt) || !prompts.startOf(prompt))) prompts.learn(prompt);
    prompts.rightPrompt = draft.anchors[0]?.rightPrompt || prompts.rightPrompt;
  }

  private confirmed(entry: Entry): Entry {
    const { prompt } = entry;
    if (entry.reader !== 'unknown' || !prompt?.trim() || prompt !== this.answer?.prompt) return entry;
    this.typedAhead.clear();
    this.owner.onLateCommand(this.answer.text);
    return { ...entry, reader: 'shell' };
  }

  private anchor(): void {
    const { draft, screen, handover } = this;
    const isCurrent = !this.isStreaming && (!handover?.isAnswerDue || this.patience.isAnswered(this, handover));
    if (draft.anchors.length > 0) {
      if (isCurrent && screen.backlog === 0 && this.pace.isAnswered) anchorLaterKey(this);
    } else if (isCurrent) anchorFirstKey(this);
    else draft.addAnchor(NO_PROMPT);
  }

  private submits(key: string): boolean {
    const { draft, screen } = this;
    // dash runs what stands before Ctrl D, and so does bash in vi mode.
    if (key === END_OF_INPUT) return !draft.isEmpty && !isInEditor(screen.pane(), this);
    return isEnter(key) && !(draft.isPasting && screen.takesPastes);
  }

  /** In a burst of keys, completion and history go one at a time, or the answer to one would pass for the next one's. */
  private isStep(key: string, keys: string): boolean {
    const { draft, screen } = this;
    if (draft.isEmpty || draft.isPasting || !(draft.isFetching || key === '\t' || isRecall(key))) return false;
    const [{ prompt, hasTextBelow } = NO_PROMPT] = draft.anchors;
    const isAtShell = prompt.trim() !== '' && !hasTextBelow && (screen.isEditing || this.prompts.has(prompt));
    return isAtShell && !isEnter(key) && /[\r\n\x0f]/.test(keys);
  }

  private press(key: string): void {
    const { draft, screen } = this;
    this.pace.noteKeys(isText(key) || isRecall(key));
    if (key === INTERRUPT) return this.abandon();
    if ((key === END_OF_INPUT && draft.isEmpty) || (SIGNALS.includes(key) && !screen.isEditing)) {
      this.running.noteEndOfInput();
      this.script.reset();
      this.expectPrompt();
      if (draft.isEmpty) return this.startLine();
    }
    draft.press(key, screen.takesPastes);
  }

  private expectPrompt({ isAnswerDue = false, leavesEditor = false } = {}): void {
    const { lineFeeds, editorStarts } = this.screen;
    const { beforeCursor } = this.screen.pane();
    this.handover = { time: performance.now(), lineFeeds, editorStarts, beforeCursor, isAnswerDue, leavesEditor };
  }

  private startLine(): void {
    this.draft = new Draft();
    this.partial = '';
    this.screen.noteEnter();
    this.pace.noteKeys(false);
    this.pace.noteEnter();
  }

  private noteRow(wasEdited: boolean): void {
    if (this.typedAhead.count === 0) return;
    const pane = this.screen.pane();
    this.typedAhead.noteRow(pane, pane.cursorRow - 1, wasEdited);
  }

  private noteDrawn(): void {
    const { handover, screen } = this;
    if (handover && this.running.isStarting && this.patience.isAnswered(this, handover)) {
      handover.isAnswerDue = false;
      this.running.noteAnswer();
    }
    if (this.typedAhead.count > 0) this.typedAhead.noteDrawn(screen.pane(), screen.isEditing);
    this.pace.noteDrawn();
  }

  private noteSighting(text: string | undefined): void {
    this.owner.onLateCommand(text);
    this.answer = undefined;
    if (text === undefined) return;
    this.running = new Running(text, this.screen.editorStarts, this.pace);
    this.running.noteAnswer();
    this.running.noteLines(this.typedAhead.count);
  }
}
