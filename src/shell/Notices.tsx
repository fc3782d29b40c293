import {
  Link,
  makeStyles,
  Toast,
  ToastBody,
  Toaster,
  ToastTitle,
  useToastController,
} from '@fluentui/react-components';
import { type ReactNode, useEffect } from 'react';
import { useNavigate } from 'react-router-dom';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { noticeShown } from '@store/notices';

const TOAST_DURATION = 5000;

const useStyles = makeStyles({ toast: { overflowWrap: 'anywhere' } });

export function Notices(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const navigate = useNavigate();
  const notices = useAppSelector((state) => state.notices);
  const { dispatchToast } = useToastController();
  useEffect(() => {
    for (const { id, intent, text, error, link } of notices) {
      const [title, detail] = [text, error && describeError(error, t)].filter(Boolean);
      const toast = (
        <Toast className={styles.toast}>
          <ToastTitle action={link && <Link onClick={() => void navigate(link.to)}>{link.text}</Link>}>
            {title}
          </ToastTitle>
          {detail && <ToastBody>{detail}</ToastBody>}
        </Toast>
      );
      // Several requests that fail alike share an id, and so make one toast.
      dispatchToast(toast, { intent, toastId: intent === 'success' ? id : `${title} ${detail}` });
      dispatch(noticeShown(id));
    }
  }, [notices, dispatch, dispatchToast, navigate, styles, t]);
  return <Toaster position="bottom-end" offset={{ vertical: 72 }} timeout={TOAST_DURATION} pauseOnHover />;
}
