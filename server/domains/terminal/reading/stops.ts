import { NO_PROMPT } from './anchoring';
import { isInEditor } from './editors';
import { END_OF_INPUT, isEnter, isRecall } from './keys';
import type { Scene } from './scene';

/** Whether the key may run the line. */
export function submits(key: string, scene: Scene): boolean {
  const { draft, screen } = scene;
  // dash runs what stands before Ctrl D, and so does bash in vi mode.
  if (key === END_OF_INPUT) return !draft.isEmpty && !isInEditor(screen.pane(), scene);
  return isEnter(key) && !(draft.isPasting && screen.takesPastes);
}

/** Ctrl D only deletes, where there is text under the cursor and the keys are those of Emacs. */
export function mayRunOnEndOfInput({ screen, draft }: Scene): boolean {
  return !screen.isEditing || draft.hasEscaped || screen.pane().afterCursor === '';
}

/** In a burst of keys, completion and history go one at a time, or the answer to one would pass for the next one's. */
export function isStep(key: string, burst: string, { draft, screen, prompts }: Scene): boolean {
  if (draft.isEmpty || draft.isPasting || !(draft.isFetching || key === '\t' || isRecall(key))) return false;
  const [{ prompt, hasTextBelow } = NO_PROMPT] = draft.anchors;
  const isAtShell = prompt.trim() !== '' && !hasTextBelow && (screen.isEditing || prompts.has(prompt));
  return isAtShell && !isEnter(key) && /[\r\n\x0f]/.test(burst);
}

/** A text tool is taking line after line, so none has to wait for its echo. */
export function isStreaming({ running, screen, draft, prompts }: Scene): boolean {
  const isAlive = !screen.isEditing && screen.editorStarts === running.editorStarts;
  if (!running.isConfirmed || !running.takesText || !isAlive || draft.anchors[0]?.prompt) return false;
  return !prompts.has(screen.pane().beforeCursor);
}
