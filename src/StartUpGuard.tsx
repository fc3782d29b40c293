import { Button } from '@fluentui/react-components';
import { type ReactNode, Suspense, useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import { useMatch } from 'react-router-dom';
import { buildUrl, COOKIES, safeUrl, SERVER_PAGES } from '@contract/api/http';
import { HeldKeys } from '@kit/commands/heldKeys';
import { leaveInputsOnEscape } from '@kit/commands/leaveInput';
import { watchPresses } from '@kit/commands/presses';
import { useText } from '@kit/text/useText';
import { Boundary } from '@kit/ui/Boundary';
import { ConfirmDialog } from '@kit/ui/ConfirmDialog';
import { FocusManager, Modal } from '@kit/ui/Modal';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { readCookie } from '@store/browser/cookies';
import { hasStorageFailed, watchStorageFailure } from '@store/browser/storage';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { noticePosted } from '@store/notices';
import { refreshViewerQuietly } from '@store/startUp';
import { justSavedChanged, signInChanged } from '@store/viewer';
import { NotFound } from './pages/NotFound';
import { PageBoundary } from './pages/PageBoundary';
import { Notices } from './shell/Notices';

/** Also gives open forms the moment that they need to keep their drafts. */
const REDIRECT_DELAY = 100;

export const returningHere = (page: string): string =>
  buildUrl(page, { next: window.location.pathname + window.location.search });

interface StartUpGuardProps {
  firstAttempt: Promise<void>;
  retry: () => Promise<void>;
  children: ReactNode;
}

/** Lets its children render once the viewer is known, and deals with a sign-in that is missing or has expired. */
export function StartUpGuard({ firstAttempt, retry, children }: StartUpGuardProps): ReactNode {
  const t = useText();
  const dispatch = useAppDispatch();
  const { current: viewer, signIn, justSaved } = useAppSelector((state) => state.viewer);
  const [attempt, setAttempt] = useState(firstAttempt);
  // The store has the viewer a moment earlier. A render at that moment would hold up the first page's requests.
  const [outcome, setOutcome] = useState<{ error?: unknown }>();
  useEffect(() => {
    attempt.then(
      () => setOutcome({}),
      (error: unknown) => setOutcome({ error }),
    );
  }, [attempt]);
  const tryAgain = (): void => {
    setOutcome(undefined);
    setAttempt(retry());
  };

  useEffect(() => watchPresses(), []);
  useEffect(() => leaveInputsOnEscape(), []);

  // Tabs share their cookies, so somebody else may have signed in while this one was in the background.
  useEffect(() => {
    let token = readCookie(COOKIES.csrf);
    const notice = (): void => {
      const present = readCookie(COOKIES.csrf);
      if (present && present !== token) void dispatch(refreshViewerQuietly());
      token = present;
    };
    window.addEventListener('focus', notice);
    return () => window.removeEventListener('focus', notice);
  }, [dispatch]);

  const isPublic = useMatch('/404') !== null && !viewer;
  useEffect(() => {
    if (signIn !== 'missing' || isPublic || justSaved) return undefined;
    const timer = setTimeout(() => window.location.assign(returningHere(SERVER_PAGES.login)), REDIRECT_DELAY);
    return () => clearTimeout(timer);
  }, [signIn, isPublic, justSaved]);

  const lacksStorage = useSyncExternalStore(watchStorageFailure, hasStorageFailed);
  const warnOfStorage = useEffectEvent(() => dispatch(noticePosted({ intent: 'warning', text: t('state.noStorage') })));
  useEffect(() => {
    if (lacksStorage) warnOfStorage();
  }, [lacksStorage]);

  const favicon = safeUrl(viewer?.settings.LOGO_URLS.favicon);
  useEffect(() => {
    if (favicon) document.querySelector('link[rel="icon"]')?.setAttribute('href', favicon);
  }, [favicon]);

  if (!viewer && signIn === 'missing') return isPublic ? <NotFound /> : <Placeholder title={t('signIn.missing')} />;
  if (outcome?.error) return <LoadFailure error={outcome.error} onRetry={tryAgain} />;
  if (!viewer || !outcome)
    return (
      <>
        <HeldKeys />
        <Loading />
      </>
    );
  const question = {
    title: t('signIn.expired'),
    body: t(lacksStorage ? 'signIn.expiredNoDraft' : 'signIn.expiredHint'),
    confirm: t('signIn.again'),
    cancel: t('signIn.stay'),
  };
  const signInAgain = (): void => {
    dispatch(signInChanged('missing'));
    dispatch(justSavedChanged(undefined));
  };
  return (
    <>
      <PageBoundary key={viewer.profile.id}>{children}</PageBoundary>
      <Notices />
      <FocusManager />
      <Boundary onFailure={signInAgain}>
        <Suspense>
          {signIn !== 'valid' && justSaved && (
            <Modal
              title={justSaved}
              isAlert
              buttons={
                <Button appearance="primary" onClick={signInAgain}>
                  {question.confirm}
                </Button>
              }
              onClose={signInAgain}
            >
              {t('signIn.endedBySave')}
            </Modal>
          )}
          {signIn === 'expired' && !justSaved && (
            <ConfirmDialog
              confirmation={question}
              onClose={(isConfirmed) => dispatch(signInChanged(isConfirmed === true ? 'missing' : 'valid'))}
            />
          )}
        </Suspense>
      </Boundary>
    </>
  );
}
