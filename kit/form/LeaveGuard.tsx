import { type ReactNode, type RefObject, useEffect, useState } from 'react';
import { type Blocker, useBlocker } from 'react-router-dom';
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
  // The router reports the answer only with its next render, and the dialog has to go at once.
  const [answered, setAnswered] = useState<Blocker>();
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
  if (blocker.state !== 'blocked' || blocker === answered) return null;
  const answer = (isConfirmed?: boolean): void => {
    setAnswered(blocker);
    if (isConfirmed === true) blocker.proceed();
    else blocker.reset();
  };
  return <ConfirmDialog confirmation={discardQuestion(t)} onClose={answer} />;
}
