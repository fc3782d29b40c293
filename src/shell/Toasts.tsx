import {
  Link,
  makeStyles,
  Toast,
  ToastBody,
  Toaster,
  ToastTitle,
  useToastController,
} from '@fluentui/react-components';
import { type ReactNode, useEffect, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { CommandScope, isTyping } from '@kit/commands/CommandScope';
import { Keys } from '@kit/commands/Keys';
import { describeCause } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { noticeShown } from '@store/notices';

const TOAST_DURATION = 5000;
const UNDO_DURATION = 15_000;
const UNDO_KEYS = 'mod+z';

const useStyles = makeStyles({
  toast: { overflowWrap: 'anywhere' },
  undo: { display: 'inline-flex', alignItems: 'center', gap: '6px', whiteSpace: 'nowrap' },
});

export default function Toasts(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const navigate = useNavigate();
  const notices = useAppSelector((state) => state.notices);
  const { dispatchToast, dismissToast } = useToastController();
  // Those whose toasts are on screen, newest last.
  const [offers, setOffers] = useState<{ id: string; run: () => void }[]>([]);
  useEffect(() => {
    for (const { id, intent, text, error, link, undo } of notices) {
      let isUndone = false;
      const run = (): void => {
        // The toast takes a moment to leave, and a second click must not undo twice.
        if (!isUndone) undo?.();
        isUndone = true;
        dismissToast(id);
      };
      const action = undo ? (
        <span className={styles.undo}>
          <Link onClick={run}>{t('action.undo')}</Link>
          <Keys keys={UNDO_KEYS} />
        </span>
      ) : (
        link && <Link onClick={() => void navigate(link.to)}>{link.text}</Link>
      );
      const [title, detail] = [text, error && describeCause(error, t)].filter(Boolean);
      const toast = (
        <Toast className={styles.toast}>
          <ToastTitle action={action}>{title}</ToastTitle>
          {detail && <ToastBody>{detail}</ToastBody>}
        </Toast>
      );
      // Several requests that fail alike share an id, and so make one toast.
      dispatchToast(toast, {
        intent,
        toastId: intent === 'success' || undo ? id : `${title} ${detail}`,
        ...(undo && {
          timeout: UNDO_DURATION,
          onStatusChange: (_event, { status }) =>
            setOffers((shown) => [
              ...shown.filter((offer) => offer.id !== id),
              ...(status === 'queued' || status === 'visible' ? [{ id, run }] : []),
            ]),
        }),
      });
      dispatch(noticeShown(id));
    }
  }, [notices, dispatch, dispatchToast, dismissToast, navigate, styles, t]);
  const commands = offers.slice(-1).map(({ run }) => ({
    id: 'undo',
    title: t('action.undo'),
    keys: UNDO_KEYS,
    // In a text field these keys take back the typing.
    accepts: (event: KeyboardEvent) => !isTyping(event),
    run,
  }));
  return (
    <>
      <CommandScope title={t('palette.general')} rank="global" commands={commands} />
      <Toaster position="bottom-end" offset={{ vertical: 72 }} timeout={TOAST_DURATION} pauseOnHover />
    </>
  );
}
