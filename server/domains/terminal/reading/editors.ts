import type { Pane } from './pane';
import type { Scene } from './scene';
import { rowsUpFrom } from './shownLine';

/** The most rows that tmux, screen and their like keep for themselves. */
const STATUS_ROWS = 3;
/** tmux shows how far it has scrolled back. */
const COPY_MODE = /\[\d+\/\d+\]$/;

/** An editor or a pager has the second screen, or its own pane of tmux. */
export function isInEditor(pane: Pane, { screen, draft, prompts, running }: Scene): boolean {
  if (!screen.isSecondScreen) return false;
  if (!screen.isEditing && pane.isFull(pane.topRow) && COPY_MODE.test(pane.text(pane.topRow))) return true;
  const [first] = draft.anchors;
  const last = draft.anchors.at(-1);
  const { isEditor } = running.program;
  const isCrowded = pane.hasTextBelow && last?.hasTextBelow !== false;
  const line = rowsUpFrom(pane, pane.cursorRow).map((row) => pane.text(row));
  if (line.some((row) => prompts.startOf(row)) && !(isEditor && isCrowded)) return false;
  if (!isEditor && last && prompts.resembles(last.prompt) && !pane.hasTextAboveFoot(STATUS_ROWS)) return false;
  // Its own line for searches and commands has replaced what stood there.
  const [row = ''] = line;
  const isReplaced = first && first.prompt.trim() !== '' && !line.some((each) => each.startsWith(first.prompt));
  if (/^[:/?]/.test(row) && (isReplaced || first?.hasTextBelow || (isEditor && row.startsWith(':')))) return true;
  return isCrowded;
}

/** What stands after vim's `:!`. */
export function shellEscapeOf(pane: Pane): string | undefined {
  return pane.hasTextBelow ? undefined : /^:!(.*\S)/.exec(pane.text(pane.cursorRow))?.[1];
}
