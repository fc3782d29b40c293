import type { Draft } from './draft';
import { isInEditor, shellEscapeOf } from './editors';
import { UNREAD_KEY } from './keys';
import type { Pane } from './pane';
import { asksQuestion } from './prompts';
import type { Scene } from './scene';
import { findStart, isBareEcho, promptBefore, rightPromptOf, rowsUpFrom, squeezed, textFrom } from './shownLine';

/** Who would get the line. */
export type Reader =
  /** A shell or the like, which has shown it after its prompt. It is judged and logged. */
  | 'shell'
  /** Something with a prompt, which has not shown it. It is judged, and never stored. */
  | 'hidden'
  /** Nobody that can be told yet: a running program, or the shell after it. It passes only if the rules allow it. */
  | 'unknown'
  /** A shell that has not shown the line which it was asked to recall. */
  | 'unseen'
  /** It is no command: the answer to a prompt for a password, text for `cat` or `read`, keys for an editor. */
  | 'password'
  | 'text'
  | 'editor';

/** What Enter is about to hand over. */
export interface Entry {
  reader: Reader;
  /** Its outer spaces count where a backslash joins it to another line. */
  text: string;
  prompt?: string;
  /** Other ways to read the line, where the screen leaves a doubt. They are judged too. */
  doubts?: string[];
  /** Keys in it may become any text, should a line editor get them. */
  isOpaque?: boolean;
}

const FISH_READ = 'read> ';

function isOpaque(pane: Pane, { draft, prompts }: Scene): boolean {
  if (UNREAD_KEY.test(pane.text(pane.cursorRow))) return true;
  if (!/\S\t/.test(draft.typed)) return false;
  return promptBefore(pane, draft.typed) !== undefined || isBareEcho(pane, draft, prompts);
}

function isPartOf(shown: string, typed: string): boolean {
  let index = -1;
  for (const character of squeezed(shown)) {
    index = typed.indexOf(character, index + 1);
    if (index < 0) return false;
  }
  return true;
}

const lastLineOf = (text: string): string => text.trimEnd().slice(text.trimEnd().lastIndexOf('\n') + 1);

/** The prompt that the typed text stands after, once the host has shown all of it and nothing else. */
export function echoPrompt(pane: Pane, { typed, isEdited, anchors }: Draft): string | undefined {
  const first = anchors[0]?.prompt;
  const endsWithBreak = typed.includes('\n', typed.trimEnd().length);
  if (isEdited || !typed.trim() || endsWithBreak || (first?.trim() && pane.beforeCursor === first)) return undefined;
  const prompt = promptBefore(pane, lastLineOf(typed));
  const isTall = typed.includes('\n') || (prompt === '' && typed.length > pane.width);
  return prompt !== undefined && isTall ? first : prompt;
}

function isShellPrompt(prompt: string, { screen, prompts, running }: Scene): boolean {
  const { startsShell, isSilentShell } = running.program;
  const hasEditorStarted = screen.editorStarts > running.editorStarts;
  if (prompt === '' && screen.isBeforePrompt) return false;
  // fish goes on with an unfinished command in the same editor, and indents it.
  if (!prompt.trim()) return screen.isEditing ? hasEditorStarted || running.mayGoOn || prompt !== '' : isSilentShell;
  return (
    screen.isEditing || prompts.resembles(prompt) || (startsShell && !asksQuestion(prompt) && !/[.…] *$/.test(prompt))
  );
}

function isText(prompt: string, { screen, prompts, running }: Scene): boolean {
  if (!running.takesText || prompts.has(prompt)) return false;
  const isOwnPrompt = prompt === FISH_READ || running.command.includes(prompt.trim()) || !prompts.resembles(prompt);
  if (running.isRead) return isOwnPrompt && screen.editorStarts <= running.editorStarts + 1;
  return prompt === '' && !screen.isEditing && screen.editorStarts === running.editorStarts;
}

/** What `tee` prints can land in the middle of a line's echo. */
function isAmidText(pane: Pane, scene: Scene): boolean {
  const { draft, prompts, running } = scene;
  const before = promptBefore(pane, draft.typed) ?? pane.beforeCursor;
  const mayBePrompt = prompts.startOf(before) !== undefined || prompts.resembles(before) || asksQuestion(before);
  return running.isConfirmed && isText('', scene) && !mayBePrompt;
}

/** Where a known prompt comes first and more follows, the editor may have held text before the first key. */
function leftoverOf(prompt: string, text: string, { prompts }: Scene): string[] {
  const known = prompts.has(prompt) ? undefined : prompts.startOf(prompt);
  return known ? [prompt.slice(known.length) + text] : [];
}

/** Whether the typed text stands in the last rows, with whatever the host has printed before and after it. */
function isEchoInSight(pane: Pane, typed: string, prompt = ''): boolean {
  const rows = Array.from({ length: 50 }, (_, index) => pane.text(pane.cursorRow - 49 + index));
  return squeezed(rows.join('').replaceAll(prompt, '')).includes(squeezed(typed));
}

function shownEntry(text: string, prompt: string, scene: Scene, doubts: string[] = []): Entry {
  if (isText(prompt, scene)) return { reader: 'text', text, prompt };
  if (!isShellPrompt(prompt, scene)) return { reader: 'unknown', text, prompt };
  return { reader: 'shell', text, prompt, doubts: [...doubts, ...leftoverOf(prompt, text, scene)] };
}

/** The line is not on the screen, or not where a shell would have it. */
function unshownEntry(pane: Pane, scene: Scene): Entry {
  const { screen, draft, prompts, running } = scene;
  const { typed } = draft;
  const prompt = pane.beforeCursor.replace(/[*•●]+$/, '');
  if (!prompt.trim()) return { reader: isText('', scene) ? 'text' : 'unknown', text: typed };
  if (running.isRead && isText(prompt, scene)) return { reader: 'text', text: typed };
  if (asksQuestion(prompt) && !screen.isEditing && !prompts.has(prompt)) return { reader: 'password', text: typed };
  const known = prompts.all.find((each) => prompt.includes(each));
  if (known && !screen.isEditing && !draft.isEdited && typed.trim()) {
    // dash prints its prompt after what was typed ahead, and does not show that again.
    const isAhead = !prompts.has(draft.anchors[0]?.prompt ?? '') && !asksQuestion(draft.anchors[0]?.prompt ?? '');
    if (isAhead && isEchoInSight(pane, typed, known)) return { reader: 'shell', text: typed, prompt: known };
  }
  return { reader: isShellPrompt(prompt, scene) ? 'hidden' : 'unknown', text: typed };
}

/** With no prompt in sight, the keys lie in the terminal's queue, or a program has taken them one by one. */
function promptlessEntry(pane: Pane, scene: Scene): Entry {
  const { draft } = scene;
  const row = pane.text(pane.cursorRow);
  if (isText('', scene) && !asksQuestion(row)) return { reader: 'text', text: draft.typed };
  const entry = unshownEntry(pane, scene);
  if (entry.reader === 'password' || !(draft.hasRecalled || draft.hasCompleted) || isOpaque(pane, scene)) return entry;
  // A line editor that sets no mode may have put a command after a prompt that was never seen.
  const top = rowsUpFrom(pane, pane.cursorRow).at(-1) ?? pane.cursorRow;
  return { ...entry, text: textFrom(pane, { row: top, prompt: '' }, draft, '', false) || draft.typed };
}

function screenEntry(pane: Pane, scene: Scene): Entry {
  const { screen, draft, prompts, running } = scene;
  const { isEditing } = screen;
  const { typed } = draft;
  const top = rowsUpFrom(pane, pane.cursorRow).at(-1) ?? pane.cursorRow;
  if (screen.isBeforePrompt && !findStart(pane, draft, prompts, false)) return { reader: 'unknown', text: typed };
  const start = findStart(pane, draft, prompts, isEditing) ?? (isEditing ? { row: top, prompt: '' } : undefined);
  if (!start) return draft.isEdited ? promptlessEntry(pane, scene) : unshownEntry(pane, scene);
  const { prompt } = start;
  const rightPrompt = draft.anchors[0]?.rightPrompt || prompts.rightPrompt;
  const whole = textFrom(pane, start, draft, rightPrompt, isEditing);
  if (!whole) return draft.isEdited && isEditing ? { reader: 'shell', text: '' } : unshownEntry(pane, scene);
  // A right-hand prompt that has changed since the first key.
  const changed = start.row === pane.cursorRow && rightPrompt ? rightPromptOf(pane) : '';
  const text = changed && whole.endsWith(changed) ? whole.slice(0, -changed.length).trimEnd() : whole;
  // Enter in fish's search only picks the line.
  if (draft.hasSearched && start.row < top && /^\S+ ?[:：] /.test(pane.text(pane.cursorRow)))
    return { reader: 'shell', text: '', doubts: [text] };
  // The echo may be late, and tmux can lose a wide character at the edge.
  const isEchoInPart = prompt === draft.anchors[0]?.prompt && isPartOf(text, typed);
  if (!draft.isEdited && (typed.includes('\n') || isEchoInPart)) return shownEntry(typed, prompt, scene);
  const doubts = [whole];
  if (!draft.isEdited || typed.includes('\n')) doubts.push(typed);
  // A prompt that was first seen in the middle of the line may hold part of the command.
  if (prompt !== draft.anchors[0]?.prompt && !prompts.has(prompt) && !draft.hasSearched) doubts.push(prompt + text);
  // The first Enter only picked a completion, and the line was logged then.
  const isSameEditor = isEditing && !screen.isSecondScreen && screen.editorStarts === running.editorStarts;
  if (isSameEditor && typed === '' && text === running.command) return { reader: 'shell', text: '', doubts };
  if ((isEditing || draft.hasSearched) && !isText(prompt, scene)) return { reader: 'shell', text, prompt, doubts };
  return shownEntry(text, prompt, scene, doubts);
}

/** tmux keeps the key after its prefix, and may have gone with it to a pane that has none of the earlier keys. */
function inAnotherPane(entry: Entry, pane: Pane, { typed, tail }: Draft): Entry {
  const readings = [tail, tail.slice(1)].filter((text) => text.trim());
  const echoed = readings.find((text) => promptBefore(pane, text) === '');
  return { ...entry, text: echoed ?? entry.text, doubts: [typed, ...readings] };
}

/** Tells from the screen and its modes what Enter would hand over, and to whom. */
export function entryOf(scene: Scene): Entry {
  const { screen, draft, prompts, running } = scene;
  const pane = screen.pane();
  if (isInEditor(pane, scene)) {
    const command = shellEscapeOf(pane);
    return command ? { reader: 'shell', text: command } : { reader: 'editor', text: draft.typed };
  }
  if (draft.isEmpty) return shownEntry('', pane.beforeCursor, scene);
  if (isText('', scene) && isBareEcho(pane, draft, prompts)) return shownEntry(draft.typed, '', scene);
  if (isAmidText(pane, scene)) return { reader: 'text', text: draft.typed };
  const prompt = echoPrompt(pane, draft);
  const entry = prompt === undefined ? screenEntry(pane, scene) : shownEntry(draft.typed, prompt, scene);
  const mayHaveSwitched = draft.isEdited && pane.isSecondScreen;
  if (entry.reader === 'hidden' && mayHaveSwitched) return inAnotherPane(entry, pane, draft);
  if (entry.reader !== 'unknown') return entry;
  if (mayHaveSwitched) return { ...inAnotherPane(entry, pane, draft), isOpaque: isOpaque(pane, scene) };
  if (draft.isEdited) return { ...entry, isOpaque: isOpaque(pane, scene) };
  // With no prompt to show the line, its echo may be in part, or mixed with a program's output. The keys are whole.
  if (running.program.isSilentShell && isEchoInSight(pane, draft.typed)) return shownEntry(draft.typed, '', scene);
  return { ...entry, text: draft.typed };
}
