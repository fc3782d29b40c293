import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { ErrorCircleRegular } from '@fluentui/react-icons/svg/error-circle';
import { LockClosedRegular } from '@fluentui/react-icons/svg/lock-closed';
import type { ReactElement, ReactNode } from 'react';
import { isApiError } from '@store/apiError';
import { describeError } from '../text/describeError';
import { useText } from '../text/useText';

const useStyles = makeStyles({
  root: {
    flex: 1,
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    justifyContent: 'center',
    gap: '8px',
    padding: '32px 16px',
    textAlign: 'center',
  },
  icon: { fontSize: '36px', lineHeight: 0, color: tokens.colorNeutralForeground4 },
  title: { fontSize: tokens.fontSizeBase400, fontWeight: tokens.fontWeightSemibold },
  detail: { maxWidth: '440px', color: tokens.colorNeutralForeground3, overflowWrap: 'anywhere' },
  next: {
    display: 'flex',
    flexWrap: 'wrap',
    justifyContent: 'center',
    alignItems: 'center',
    gap: '8px',
    marginTop: '8px',
  },
});

interface PlaceholderProps {
  icon?: ReactElement;
  title: string;
  detail?: string;
  /** The next step. */
  children?: ReactNode;
}

/** Stands where content would be, and says why it is not there. */
export function Placeholder({ icon, title, detail, children }: PlaceholderProps): ReactNode {
  const styles = useStyles();
  return (
    <div className={styles.root} role="status">
      {icon && <span className={styles.icon}>{icon}</span>}
      <span className={styles.title}>{title}</span>
      {detail && <span className={styles.detail}>{detail}</span>}
      {children && <div className={styles.next}>{children}</div>}
    </div>
  );
}

/** Appears only after a moment, so that a quick load does not flicker. */
export function Loading(): ReactNode {
  return (
    <div className={useStyles().root}>
      <Spinner delay={250} size="small" aria-label={useText()('loading')} />
    </div>
  );
}

export function LoadFailure({
  error,
  onRetry,
  children,
}: {
  error: unknown;
  onRetry: () => void;
  children?: ReactNode;
}): ReactNode {
  const t = useText();
  const status = isApiError(error) ? error.status : undefined;
  if (status === 403)
    return (
      <Placeholder
        icon={<LockClosedRegular />}
        title={t('state.forbidden')}
        detail={`${describeError(error, t)} ${t('state.forbiddenHint')}`}
      >
        {children}
      </Placeholder>
    );
  return (
    <Placeholder
      icon={<ErrorCircleRegular />}
      title={t(status === 404 ? 'error.notFound' : 'state.failed')}
      detail={status === 404 ? undefined : describeError(error, t)}
    >
      {status !== 404 && <Button onClick={onRetry}>{t('retry')}</Button>}
      {children}
    </Placeholder>
  );
}
