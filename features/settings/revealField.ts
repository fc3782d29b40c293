import { tokens } from '@fluentui/react-components';
import { focusField } from '@kit/form/useForm';

/** The part of the address that names one setting. */
export const FIELD_PARAMETER = 'field';

const MOST_FRAMES = 30;

/**
 * Scrolls to a setting, focuses it and marks it for a moment. A dialog takes some frames to appear and then focuses
 * its own first field, so this waits for the row and comes after that. Returns what calls it off.
 */
export function revealField(name: string): () => void {
  const selector = `[data-field="${CSS.escape(name)}"]`;
  const look = (framesLeft: number): void => {
    const row = document.querySelector<HTMLElement>(selector);
    if (!row) return void (framesLeft > 0 && (frame = requestAnimationFrame(() => look(framesLeft - 1))));
    frame = requestAnimationFrame(() => {
      focusField(row.parentElement, selector);
      // A setting that cannot be changed has nothing to focus but its row.
      if (!row.contains(document.activeElement)) Object.assign(row, { tabIndex: -1 }).focus();
      row.scrollIntoView({ block: 'center' });
      const mark = {
        backgroundColor: tokens.colorBrandBackground2,
        boxShadow: `0 0 0 4px ${tokens.colorBrandBackground2}`,
      };
      row.animate([mark, mark, { backgroundColor: 'transparent', boxShadow: '0 0 0 4px transparent' }], 2000);
    });
  };
  let frame = requestAnimationFrame(() => look(MOST_FRAMES));
  return () => cancelAnimationFrame(frame);
}
