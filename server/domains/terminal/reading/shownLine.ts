import type { Draft } from './draft';
import type { Pane } from './pane';
import { type Prompts, shapeOf } from './prompts';

/** readline's prompt while it searches the history. Its words are translated, and its punctuation is not. */
const SEARCH_PROMPT = /^\([^()]*\)`.*?': /;
const ZSH_SEARCH_ROW = /^(?:failing )?(?:bck|fwd)-i-search: /;
/** Of a line that is taller than the screen, this much of the end has to be in sight. */
const ENOUGH_ECHO = 100;

export const squeezed = (text: string): string => text.replace(/\s+/g, '');

export interface Start {
  row: number;
  prompt: string;
}

/** Finds the text just before the cursor, over however many rows, and gives what stands before it in its row. */
export function promptBefore(pane: Pane, text: string): string | undefined {
  const wanted = squeezed(text);
  let left = wanted.length;
  for (let row = pane.cursorRow; pane.has(row); row -= 1) {
    const shown = row === pane.cursorRow ? pane.beforeCursor : pane.text(row);
    if (row < pane.cursorRow && !pane.continues(row + 1)) return undefined;
    for (let index = shown.length - 1; index >= 0; index -= 1) {
      if (!shown.charAt(index).trim()) continue;
      left -= 1;
      if (shown.charAt(index) !== wanted.charAt(left)) return undefined;
      if (left > 0) continue;
      const indent = text.length - text.trimStart().length;
      return shown.slice(0, index).replace(new RegExp(` {0,${indent}}$`), '');
    }
  }
  return wanted.length - left >= ENOUGH_ECHO ? '' : undefined;
}

/** The rows of the line that holds `row`, from there upwards. */
export function rowsUpFrom(pane: Pane, row: number): number[] {
  const rows = [row];
  for (let next = row; pane.continues(next); next -= 1) rows.push(next - 1);
  return rows;
}

/** With no line editor, only the terminal breaks a line. A full row above, as with a right-hand prompt, is an older one. */
function echoedRows(pane: Pane, { rightPrompt }: Prompts): number[] {
  const rows = rowsUpFrom(pane, pane.cursorRow);
  const older = rows.findIndex(
    (row) => row < pane.cursorRow && withoutRightPrompt(pane.text(row), rightPrompt) !== pane.text(row),
  );
  return older > 0 ? rows.slice(0, older) : rows;
}

/**
 * Whether the terminal has echoed the line with no prompt before it. Its start may be missing: keys that follow an Enter
 * closely arrive before the shell has switched the echo back on.
 */
export function isBareEcho(pane: Pane, { typed, anchors }: Draft, prompts: Prompts): boolean {
  if (promptBefore(pane, typed) === '') return true;
  const rows = echoedRows(pane, prompts).map((row) => pane.text(row));
  const shown = rows.reverse().join('');
  const isPrompt = prompts.startOf(shown) !== undefined || pane.beforeCursor === anchors[0]?.prompt;
  return !isPrompt && shown.trim() !== '' && squeezed(typed).endsWith(squeezed(shown));
}

/** The prompt of the cursor's line, if it is one that was seen before. */
export function findStart(pane: Pane, draft: Draft, prompts: Prompts, isEditing: boolean): Start | undefined {
  const anchors = draft.anchors.map(({ prompt }) => prompt).filter((prompt) => prompt.trim());
  const anchored = (text: string): string | undefined => {
    const found = anchors.find((prompt) => shapeOf(text.padEnd(prompt.length)).startsWith(shapeOf(prompt)));
    return found && text.slice(0, found.length).padEnd(found.length);
  };
  // vi mode shows in the prompt, as `[I]` and `[N]`.
  const alike = (text: string): string | undefined => {
    const found = anchors.find((prompt) => prompt.length > 4 && text.startsWith(prompt.slice(-3), prompt.length - 3));
    return found && text.slice(0, found.length);
  };
  const line = isEditing ? rowsUpFrom(pane, pane.cursorRow) : echoedRows(pane, prompts);
  // The rest of a long line may itself begin like a prompt.
  const rows = [...line.filter((row) => !pane.isWrapped(row)), ...line.filter((row) => pane.isWrapped(row))];
  const searching = (text: string): string | undefined => SEARCH_PROMPT.exec(text)?.[0];
  const first = draft.anchors[0]?.prompt ?? '';
  // bash draws its prompt straight after output that ends in no line break.
  const afterOutput = (text: string): string | undefined => {
    const found =
      isEditing && !first.trim() ? prompts.all.find((prompt) => prompt.length > 2 && text.includes(prompt)) : undefined;
    return found && text.slice(0, text.indexOf(found) + found.length);
  };
  for (const promptOf of [searching, anchored, (text: string) => prompts.startOf(text), alike, afterOutput]) {
    for (const row of rows) {
      const prompt = promptOf(pane.text(row));
      if (prompt) return { row, prompt };
    }
  }
  // A line editor shows a command of several lines under one prompt.
  const above = (text: string): string | undefined => {
    if (first.trim()) return text.startsWith(first) ? first : undefined;
    return draft.hasRecalled ? prompts.startOf(text) : undefined;
  };
  for (let row = pane.cursorRow - 1; isEditing && pane.has(row); row -= 1) {
    const prompt = above(pane.text(row));
    if (prompt) return { row, prompt };
  }
  return undefined;
}

export function withoutRightPrompt(text: string, rightPrompt: string): string {
  const isThere = rightPrompt !== '' && shapeOf(text).endsWith(` ${shapeOf(rightPrompt)}`);
  return isThere ? text.slice(0, -rightPrompt.length).trimEnd() : text;
}

/** What stands far to the right of the cursor. */
export function rightPromptOf(pane: Pane): string {
  return /(?<! ) {3,}(\S.*)$/.exec(pane.afterCursor)?.[1] ?? '';
}

/** Rows under the cursor belong to the command, unless they are a list of completions or a search. */
function lastRowOf(pane: Pane, draft: Draft, isEditing: boolean, isContinued: (row: number) => boolean): number {
  let last = pane.cursorRow;
  for (; pane.has(last + 1); last += 1) {
    const text = pane.enteredText(last + 1);
    const isOwn = isEditing && !draft.hasCompleted && !pane.isStatusRow(last + 1);
    if (!text || ZSH_SEARCH_ROW.test(text) || !(isOwn || isContinued(last + 1))) break;
  }
  return last;
}

/** The command that the screen shows after a prompt. */
export function textFrom(pane: Pane, start: Start, draft: Draft, rightPrompt: string, isEditing: boolean): string {
  const whole = pane.enteredText(start.row);
  const first = withoutRightPrompt(whole, rightPrompt);
  const isContinued = (row: number): boolean => pane.continues(row) && (row > start.row + 1 || first === whole);
  const last = lastRowOf(pane, draft, isEditing, isContinued);
  let text = first.slice(start.prompt.length);
  for (let row = start.row + 1; row <= last; row += 1) {
    const next = pane.enteredText(row);
    // fish indents further lines to the width of its prompt.
    const unindented = next.startsWith(' '.repeat(start.prompt.length)) ? next.slice(start.prompt.length) : next;
    if (!isContinued(row)) text = `${text.trimEnd()}\n${unindented}`;
    else if (row === start.row + 1 && !text) text = next;
    else text = text.trimEnd() + pane.gapAfter(row - 1) + next;
  }
  // A hidden entry may show as stars.
  return /^[\s*•●]*$/.test(text) ? '' : text.trimEnd();
}
