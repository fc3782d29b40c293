import type { Draft } from './draft';
import { isInEditor } from './editors';
import { UNREAD_KEY } from './keys';
import type { Pane } from './pane';
import type { Prompts } from './prompts';
import type { Scene } from './scene';
import { rowsUpFrom } from './shownLine';

/** Whether a known prompt stands after the echo of keys that came before it. An edit may then draw over that prompt. */
export function isPromptAfterEcho(pane: Pane, { typed }: Draft, prompts: Prompts): boolean {
  const row = pane.text(rowsUpFrom(pane, pane.cursorRow).at(-1) ?? pane.cursorRow);
  if (typed.includes('\n') || prompts.startOf(row) !== undefined) return false;
  const echoes = prompts.all.filter((known) => row.includes(known)).map((known) => row.slice(0, row.indexOf(known)));
  return echoes.some((echo) => UNREAD_KEY.test(echo) || (echo.trim() !== '' && typed.includes(echo)));
}

/**
 * bash takes its prompt to begin the row. After output with no last line break, or the echo of keys that were typed
 * ahead, it draws its edits in the wrong columns, and the screen no longer shows the line that it would run.
 */
export function isGarbled(scene: Scene): boolean {
  const { screen, draft, prompts } = scene;
  // A search has a prompt of its own, and vi mode may take the key that asks for a redraw as text.
  if (draft.hasSearched || draft.hasEscaped) return false;
  if (!draft.isEdited || draft.wasRedrawn) return false;
  const pane = screen.pane();
  const top = rowsUpFrom(pane, pane.cursorRow).at(-1) ?? pane.cursorRow;
  const shown = top === pane.cursorRow ? pane.beforeCursor : pane.text(top);
  if (prompts.startOf(shown) !== undefined || isInEditor(pane, scene)) return false;
  const first = draft.anchors[0]?.prompt ?? '';
  // tmux may pass the line editor's start on only after what that has drawn.
  const hasEditorDrawn = screen.isEditing && (!screen.isBeforePrompt || screen.isSecondScreen);
  if (hasEditorDrawn && (draft.isAskew || isPromptAfterEcho(pane, draft, prompts))) return true;
  if (!first.trim()) return hasEditorDrawn && UNREAD_KEY.test(pane.text(top));
  return !shown.startsWith(first) && prompts.all.some((known) => known !== first && first.endsWith(known));
}
