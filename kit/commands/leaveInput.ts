import { isComposing, isTyping } from './CommandScope';

/** These have an Escape of their own: it closes them, or goes to the host. */
const KEEPERS = '[role="dialog"], [role="alertdialog"], [role="menu"], [role="combobox"][aria-expanded="true"], .xterm';

function leaveInput(event: KeyboardEvent): void {
  const { key, target, defaultPrevented } = event;
  if (key !== 'Escape' || defaultPrevented || isComposing(event) || !isTyping(event)) return;
  if (!(target instanceof HTMLElement) || target.closest(KEEPERS)) return;
  // A search input would empty itself.
  event.preventDefault();
  target.blur();
}

/** Makes Escape leave any input that has no use for it, so that single keys are commands again. Returns what ends that. */
export function leaveInputsOnEscape(): () => void {
  window.addEventListener('keydown', leaveInput);
  return () => window.removeEventListener('keydown', leaveInput);
}
