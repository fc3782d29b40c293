import type { Translate } from '../text/useText';
import type { Confirmation } from '../ui/ConfirmDialog';

let holders = 0;

/** For changes of view that are no navigation, such as a switch of organisation, and so pass the router's guard by. */
export const hasUnsavedWork = (): boolean => holders > 0;

export function holdUnsavedWork(): () => void {
  holders += 1;
  return () => void (holders -= 1);
}

export function discardQuestion(t: Translate): Confirmation {
  return {
    title: t('form.discardQuestion'),
    body: t('form.discardWarning'),
    confirm: t('form.discard'),
    cancel: t('form.keepEditing'),
    isDangerous: true,
  };
}
