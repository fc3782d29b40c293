import type { TerminalSize } from '@contract/sessions/terminal';
import { anchorFirstKey, anchorLaterKey, NO_PROMPT } from './anchoring';
import { Draft } from './draft';
import { type Entry, entryOf } from './entry';
import { isGarbled } from './garbling';
import { END_OF_INPUT, INTERRUPT, isRecall, isText, isUnfinished, keyAt, PASTE_START, RUN_AND_FETCH } from './keys';
import { Pace } from './pace';
import { type Handover, Patience, signatureOf } from './patience';
import { Prompts } from './prompts';
import { Running } from './running';
import type { Scene } from './scene';
import { Screen } from './screen';
import { Script, type Statement } from './script';
import { isStep, isStreaming, submits } from './stops';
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
    if (keys.startsWith(INTERRUPT) || isStreaming(this)) return;
    if (draft.anchors.length > 0) {
      if (isStep(keyAt(keys, 0), keys, this)) await this.patience.forKeys(this);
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
      else if (submits(key, this)) enter = key;
      if (enter || (index > partial.length && isStep(key, keys, this))) break;
      if (index <= partial.length && !isStreaming(this)) draft.before = signatureOf(screen);
      if (!this.partial) this.press(key);
      index += key.length;
    }
    const count = Math.max(0, index - partial.length);
    return { count, enter: enter.slice(Math.max(0, partial.length - index)) };
  }

  /** Waits for the host to show the line. */
  async read(): Promise<Entry> {
    const { draft, handover, patience } = this;
    if (isStreaming(this)) return { reader: 'text', text: draft.typed };
    const isAnswered = !handover?.isAnswerDue || (await patience.forAnswer(this, handover));
    if (isAnswered && draft.isEmpty && draft.anchors[0] === NO_PROMPT) {
      draft.anchors.length = 0;
      anchorFirstKey(this);
    }
    let isShown = draft.isEmpty || (await patience.forKeys(this));
    if (isShown && isGarbled(this)) isShown = await this.redraw();
    if (!isShown || (!isAnswered && draft.hasRecalled)) return { reader: 'unseen', text: '' };
    return this.confirmed(isAnswered ? entryOf(this) : { reader: 'unknown', text: draft.typed });
  }

  /** Whether a text tool is seen to keep up with a paste. That costs less than judging each line of it. */
  async isTakingPaste(): Promise<boolean> {
    const { running } = this;
    if (!isStreaming(this) || !running.isSureToTakeText) return false;
    if (running.wasJustSeenReading) return true;
    if (running.hidesEcho || !this.draft.typed.trim()) return false;
    running.hidesEcho = !(await this.patience.forEcho(this));
    if (!running.hidesEcho && isStreaming(this)) running.noteSeenReading();
    return running.wasJustSeenReading;
  }

  /** For a line that must not reach a shell. Undefined once the wait is given up. */
  async awaitReader(): Promise<Entry | undefined> {
    const entry = await this.patience.forReader(this);
    if (entry && isGarbled(this)) return (await this.redraw()) ? this.awaitReader() : { reader: 'unseen', text: '' };
    if (entry?.reader === 'text') this.running.noteSeenReading();
    return entry;
  }

  statementOf({ reader, text, prompt }: Entry): Statement {
    const isShown = reader === 'shell';
    return this.script.read(text, isShown ? this.promptOf(prompt) : undefined, !isShown);
  }

  /** A shell is about to take a new line, so what was typed ahead has gone its way. */
  closeTypedAhead({ reader }: Entry): void {
    if (reader === 'shell' || reader === 'hidden') this.typedAhead.close();
  }

  /** Starts a new line, now that `enter` hands this one over. */
  submit(entry: Entry, enter: string): void {
    const { reader, text, prompt } = entry;
    const { draft, running } = this;
    const mayRunUnlogged = reader === 'unknown' || reader === 'hidden' || (reader === 'text' && !prompt);
    if (mayRunUnlogged) this.typedAhead.add(text, reader);
    if (enter === END_OF_INPUT && reader !== 'text') {
      if (reader === 'shell') this.typedAhead.add(text, 'text');
      return draft.press(enter, false);
    }
    this.answer = reader === 'unknown' ? entry : undefined;
    this.isEchoOwed = reader === 'unknown' && prompt === undefined && text !== '';
    switch (reader) {
      case 'shell':
      case 'hidden':
        this.startCommand(entry);
        break;
      case 'password':
        running.notePassword();
        this.expectPrompt();
        break;
      case 'text':
        running.noteLines(1);
        running.isConfirmed ||= prompt === '';
        if (!running.takesText) this.expectPrompt();
        break;
      case 'editor':
        if (LEAVES_EDITOR.test(text)) this.expectPrompt({ leavesEditor: true });
        break;
      default:
        if (text) this.script.accept(this.statementOf(entry), undefined);
        if (prompt) this.expectPrompt();
    }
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

  private redraw(): Promise<boolean> {
    this.draft.wasRedrawn = true;
    this.draft.anchors.splice(0, Infinity, NO_PROMPT);
    return this.patience.forRedraw(this);
  }

  private startCommand(entry: Entry): void {
    const { draft, screen } = this;
    const isShown = entry.reader === 'shell';
    const statement = this.statementOf(entry);
    this.script.accept(statement, isShown ? this.promptOf(entry.prompt) : undefined);
    if (isShown) this.learn(entry);
    if (this.running.program.isSilentShell && entry.prompt === '') return;
    this.running = new Running(statement.whole, screen.editorStarts, this.pace);
    this.running.mayGoOn = draft.quotesEnter;
    this.expectPrompt({ isAnswerDue: isShown && !draft.isEmpty });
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
    const isCurrent = !isStreaming(this) && (!handover?.isAnswerDue || this.patience.isAnswered(this, handover));
    if (draft.anchors.length > 0) {
      if (isCurrent && screen.backlog === 0 && this.pace.isAnswered) anchorLaterKey(this);
    } else if (isCurrent) anchorFirstKey(this);
    else draft.addAnchor(NO_PROMPT);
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
