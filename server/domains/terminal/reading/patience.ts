import { isInEditor } from './editors';
import { echoPrompt, type Entry, entryOf } from './entry';
import { isGarbled } from './garbling';
import { LEFT, REDRAW, RIGHT } from './keys';
import type { Pace } from './pace';
import { shapeOf } from './prompts';
import type { Scene } from './scene';
import type { Screen } from './screen';
import { findStart, isBareEcho, promptBefore, squeezed } from './shownLine';

/** Milliseconds beyond the host's latency. */
const QUIET = 50;
const BRIEF = 300;
const LONG = 2000;
/** A host that says nothing for this long has not shown the line. */
const LONGEST = 10_000;
const WAIT_FOR_PASSWORD = 5000;
const WAIT_FOR_SLEEP = 30_000;

/** An Enter or the like, after which a prompt may come. */
export interface Handover {
  time: number;
  lineFeeds: number;
  editorStarts: number;
  beforeCursor: string;
  /** A shell always answers Enter, if only with a new row. */
  isAnswerDue: boolean;
  /** It closed an editor, whose screen stays for a moment. */
  leavesEditor: boolean;
}

/** Changes when the host acts on a key. */
export function signatureOf(screen: Screen): string {
  const pane = screen.pane();
  const below = pane.isStatusRow(pane.cursorRow + 1) ? '' : pane.enteredText(pane.cursorRow + 1);
  return `${screen.bells} ${pane.beforeCursor}\n${shapeOf(pane.enteredText(pane.cursorRow))}\n${below}`;
}

/** The waits for the host, each of which ends as soon as the screen shows what it waits for. */
export class Patience {
  constructor(
    private readonly pace: Pace,
    private readonly sendKeys: (keys: string) => void,
    private readonly isGivenUp: () => boolean,
  ) {}

  isAnswered({ screen, prompts }: Scene, handover: Handover): boolean {
    if (screen.lineFeeds > handover.lineFeeds || screen.editorStarts > handover.editorStarts) return true;
    if (!this.pace.hasOutputSince(handover.time)) return false;
    if (this.pace.isQuiet(BRIEF)) return true;
    // tmux moves the cursor by itself, and one empty prompt looks like the next.
    const before = screen.pane().beforeCursor;
    return before !== handover.beforeCursor || (screen.isSecondScreen && prompts.has(before));
  }

  /**
   * Keeps the next line back until the prompt for it is there. So a paste runs line by line and Ctrl C stops it, and a
   * password that is typed ahead is not echoed. A program that shows no prompt gets its input a little later.
   */
  async forPrompt(scene: Scene, handover: Handover, keys: string): Promise<void> {
    const { screen, running } = scene;
    const { readsNothing, mayAskForPassword } = running.program;
    const isWholeLine = /[^\r\n][\r\n]|[\r\n][^]/.test(keys);
    const limit = (): number => {
      const mayAsk = mayAskForPassword && !running.hadPassword && screen.lineFeeds <= handover.lineFeeds + 1;
      if (running.takesText) return mayAsk ? 2 * BRIEF : BRIEF;
      if (mayAsk && keys >= ' ') return WAIT_FOR_PASSWORD;
      return readsNothing && handover.beforeCursor !== running.command ? WAIT_FOR_SLEEP : LONG;
    };
    const mayBePassword = mayAskForPassword && !running.hadPassword && keys >= ' ';
    const isTimeUp = (): boolean => {
      if (isWholeLine || (mayBePassword && screen.lineFeeds <= handover.lineFeeds + 1))
        return this.pace.isOverdue(limit(), handover.time);
      // Single keys wait only for a quick command. Their echo would otherwise stand before its prompt.
      return this.pace.isOverdue(readsNothing ? LONG / 2 : BRIEF, handover.time);
    };
    if (!isWholeLine && isTimeUp()) return;
    await this.until(scene, () => this.isAnswered(scene, handover) && this.isWaitingForKeys(scene, handover), isTimeUp);
  }

  /** False where the line editor has not drawn its line anew. */
  forRedraw(scene: Scene): Promise<boolean> {
    const { screen } = scene;
    const before = signatureOf(screen);
    this.sendKeys(REDRAW);
    this.pace.noteKeys(false);
    const isDrawn = (): boolean =>
      signatureOf(screen) !== before && screen.pane().beforeCursor !== '' && this.pace.isQuiet(BRIEF);
    return this.until(scene, isDrawn, () => this.pace.isOverdue(LONGEST));
  }

  /** A terminal brackets a paste only on request, so the request is on its way unless it has just been taken back. */
  async forPasteMode(scene: Scene): Promise<void> {
    const since = performance.now();
    await this.until(
      scene,
      () => scene.screen.takesPastes,
      () => this.pace.isOverdue(LONG / 2, since),
    );
  }

  /** Until then, the screen still shows the line before. */
  forAnswer(scene: Scene, handover: Handover): Promise<boolean> {
    const isTimeUp = (): boolean => this.pace.isOverdue(LONGEST, handover.time);
    return this.until(scene, () => this.isAnswered(scene, handover), isTimeUp);
  }

  /** Waits until the screen shows what the keys have done. False where a shell has not shown a line that may be anything. */
  async forKeys(scene: Scene): Promise<boolean> {
    const { screen, draft, prompts } = scene;
    const { pace } = this;
    const hasActed = (): boolean => signatureOf(screen) !== draft.before;
    const isSettled = (): boolean =>
      echoPrompt(screen.pane(), draft) !== undefined ||
      (hasActed() && pace.isQuiet(QUIET) && pace.isQuiet(this.quietNeeded(scene)));
    const settles = (limit: number): Promise<boolean> =>
      this.until(scene, isSettled, () => pace.isOverdue(hasActed() ? LONG : limit));
    if ((await settles(BRIEF)) || hasActed()) return true;
    const pane = screen.pane();
    const start = findStart(pane, draft, prompts, screen.isEditing);
    const isAtShell = start && (screen.isEditing || prompts.has(start.prompt)) && !isInEditor(pane, scene);
    if (!isAtShell || draft.awaitsSecondKey || this.isGivenUp()) return true;
    const isBlank = entryOf(scene).reader !== 'shell' || entryOf(scene).text === '';
    if (isBlank && draft.hasRecalled) {
      // fish answers Up with no history by drawing the same again.
      const isAnswered = (): boolean => isSettled() || (pace.isAnswered && pace.isQuiet(LONG));
      return (await this.until(scene, isAnswered, () => pace.isOverdue(LONGEST))) || hasActed();
    }
    if (isBlank || !draft.isEdited || !screen.isEditing) {
      await settles(draft.typed || draft.isFetching ? LONG : 0);
      return true;
    }
    // The key may have had nothing to do, or the host is late. A step of the cursor always shows, and tells which.
    const isAtStart = start.row === pane.cursorRow && pane.beforeCursor.length <= start.prompt.length;
    this.sendKeys(isAtStart ? RIGHT : LEFT);
    pace.noteKeys(true);
    const isShown = (await settles(LONGEST)) || hasActed();
    const before = signatureOf(screen);
    this.sendKeys(isAtStart ? LEFT : RIGHT);
    pace.noteKeys(false);
    await this.until(
      scene,
      () => signatureOf(screen) !== before,
      () => pace.isOverdue(BRIEF),
    );
    return isShown;
  }

  /** Whether the terminal has echoed the line with no prompt before it. */
  forEcho(scene: Scene): Promise<boolean> {
    const isShown = (): boolean => isBareEcho(scene.screen.pane(), scene.draft, scene.prompts);
    return this.until(scene, isShown, () => this.pace.isQuiet(QUIET) || this.pace.isOverdue(BRIEF));
  }

  /** Waits, with no limit, until it is plain who gets the line, or that it has to be drawn anew. */
  async forReader(scene: Scene): Promise<Entry | undefined> {
    const { screen, draft, running } = scene;
    const isPlain = (): boolean => {
      if (isGarbled(scene)) return this.pace.isQuiet(BRIEF);
      const { reader } = entryOf(scene);
      const isShown = draft.typed.trim() !== '' && promptBefore(screen.pane(), draft.typed) !== undefined;
      if (reader === 'unknown' || (reader === 'text' && !running.isSureToTakeText)) return false;
      // Or it is a command, whose echo is late.
      if (reader === 'password') return this.pace.isOverdue(LONG);
      if (reader === 'editor') return (draft.tail !== '' && this.isTailShown(scene)) || this.pace.isOverdue(LONG / 2);
      return (isShown && (reader === 'text' || !draft.isEdited)) || this.pace.isQuiet(BRIEF);
    };
    return (await this.until(scene, isPlain, () => false)) ? entryOf(scene) : undefined;
  }

  /** The less the screen looks like the keys' result, the longer the host gets to go on. */
  private quietNeeded(scene: Scene): number {
    const { draft } = scene;
    const { reader, text } = entryOf(scene);
    if (draft.hasRecalled && reader === 'shell' && text === '') return LONG / 2;
    // What changed may be the echo of the keys before the Tab.
    if (draft.typed.endsWith('\t') && reader === 'shell' && squeezed(draft.typed).startsWith(squeezed(text)))
      return LONG / 2;
    return this.isTailShown(scene) && !(draft.hasEscaped && reader === 'shell') ? QUIET : BRIEF;
  }

  private isTailShown({ screen, draft }: Scene): boolean {
    const end = draft.tail.trimEnd().slice(-4);
    return end.trim() === '' || promptBefore(screen.pane(), end) !== undefined;
  }

  private isWaitingForKeys({ screen, prompts }: Scene, handover: Handover): boolean {
    const { editorStarts, lineFeeds, beforeCursor, leavesEditor } = handover;
    const pane = screen.pane();
    const before = pane.beforeCursor;
    const hasEditorStarted = screen.isEditing && screen.editorStarts > editorStarts && !screen.isSecondScreen;
    // A slow host may still be answering keys of the line before.
    const isSameLine = screen.editorStarts === editorStarts && prompts.startOf(before) !== undefined;
    const hasNotMoved = screen.lineFeeds === lineFeeds && beforeCursor !== '';
    if (prompts.has(before)) return true;
    if (hasNotMoved && (isSameLine || before.startsWith(beforeCursor))) return false;
    if (hasEditorStarted && before.trim()) return true;
    if (leavesEditor || !this.pace.isQuiet(QUIET)) return false;
    return before !== '' || (screen.isSecondScreen && pane.hasTextBelow);
  }

  /** A screen that is behind shows the past. Under a flood it is never anything else, so time is up all the same. */
  private async until({ screen }: Scene, isDone: () => boolean, isTimeUp: () => boolean): Promise<boolean> {
    const isMet = await this.pace.until(() => screen.backlog === 0 && isDone(), isTimeUp, this.isGivenUp);
    if (!isMet) await screen.drawn();
    return isMet;
  }
}
