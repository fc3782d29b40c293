import type { Anchor } from './draft';
import { isPromptAfterEcho } from './garbling';
import { UNREAD_KEY } from './keys';
import type { Pane } from './pane';
import type { Scene } from './scene';
import { findStart, promptBefore, rightPromptOf } from './shownLine';

export const NO_PROMPT: Anchor = { prompt: '', rightPrompt: '', hasTextBelow: false };

const anchorAt = (pane: Pane, prompt: string): Anchor => ({
  prompt,
  rightPrompt: rightPromptOf(pane),
  hasTextBelow: pane.isSecondScreen && pane.hasTextBelow,
});

/** What stands before the cursor at the first key is the prompt, unless the editor still holds text after a known one. */
export function anchorFirstKey({ screen, draft, prompts, running }: Scene): void {
  const pane = screen.pane();
  const before = pane.beforeCursor;
  const start = screen.isEditing && !prompts.has(before) ? findStart(pane, draft, prompts, false) : undefined;
  const isSameEditor = screen.editorStarts === running.editorStarts && !screen.isSecondScreen;
  // A prompt that has grown, by the name of a branch for one, ends with a space.
  const holdsText = start && (isSameEditor || !before.endsWith(' ')) && !pane.hasTextBelow;
  const prompt = holdsText ? start.prompt : before;
  const isTextAhead =
    screen.isEditing && prompts.has(before) && /^\S/.test(pane.enteredText(pane.cursorRow).slice(before.length));
  const anchor = anchorAt(pane, prompt);
  if (holdsText || isTextAhead) {
    draft.isEdited = true;
    anchor.rightPrompt = prompts.rightPrompt;
  }
  draft.addAnchor(anchor);
}

/** The prompt may come only after the first key, or the cursor may have gone to another pane. */
export function anchorLaterKey({ screen, draft, prompts }: Scene): void {
  const pane = screen.pane();
  const before = pane.beforeCursor;
  draft.isAskew ||= screen.isEditing && isPromptAfterEcho(pane, draft, prompts);
  if (draft.isPasting || findStart(pane, draft, prompts, screen.isEditing)) return;
  if (before.trim() && draft.typed.startsWith(before)) return;
  const isTerminalsEcho = !screen.isEditing || screen.isBeforePrompt;
  if (isTerminalsEcho && (UNREAD_KEY.test(before) || promptBefore(pane, draft.typed) === '')) return;
  const echoed = draft.isEdited || !draft.typed.trim() ? undefined : promptBefore(pane, draft.typed);
  draft.addAnchor(anchorAt(pane, echoed ?? before));
}
