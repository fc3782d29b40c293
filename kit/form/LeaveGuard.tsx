import { type ReactNode, type RefObject, useEffect } from 'react';
import { useBlocker } from 'react-router-dom';
import { useAppSelector } from '@store/hooks';
import { useText } from '../text/useText';
import { ConfirmDialog } from '../ui/ConfirmDialog';
import { discardQuestion, holdUnsavedWork } from './unsavedWork';

/** Asks before unsaved changes are lost. `isLeaving` lets the form's own move after a save through. */
export function LeaveGuard({ isDirty, isLeaving }: { isDirty: boolean; isLeaving: RefObject<boolean> }): ReactNode {
  const t = useText();
  // On the way to the login page the draft is kept, so there is nothing to ask.
  const isGuarding = useAppSelector(({ viewer }) => viewer.signIn === 'valid') && isDirty;
  const blocker = useBlocker(() => isGuarding && !isLeaving.current);
  useEffect(() => {
    if (!isGuarding) return undefined;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener('beforeunload', ask);
    const release = holdUnsavedWork();
    return () => {
      window.removeEventListener('beforeunload', ask);
      release();
    };
  }, [isGuarding]);
  if (blocker.state !== 'blocked') return null;
  return (
    <ConfirmDialog
      confirmation={discardQuestion(t)}
      onClose={(isConfirmed) => (isConfirmed === true ? blocker.proceed() : blocker.reset())}
    />
  );
}
