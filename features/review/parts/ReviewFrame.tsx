import { makeStyles, tokens } from '@fluentui/react-components';
import { LockClosedRegular } from '@fluentui/react-icons/svg/lock-closed';
import type { ReactNode } from 'react';
import { type MessageKey, useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useViewer } from '@store/hooks';
import { canReview, type Reading } from '../data/queries';

const useStyles = makeStyles({
  note: { margin: 0, maxWidth: '820px', color: tokens.colorNeutralForeground3 },
  column: { flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column', gap: '12px' },
  scroller: {
    flex: 1,
    display: 'flex',
    flexDirection: 'column',
    gap: '12px',
    margin: '0 -2px',
    padding: '2px 2px 16px',
    minHeight: '200px',
    overflowY: 'auto',
    '& > *': { flexShrink: 0 },
  },
});

export function IfServed({ children }: { children: ReactNode }): ReactNode {
  const t = useText();
  if (canReview(useViewer())) return children;
  return (
    <Placeholder icon={<LockClosedRegular />} title={t('review:adminsOnly')} detail={t('review:adminsOnlyHint')} />
  );
}

export function ReviewFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageFrame>
      <IfServed>{children}</IfServed>
    </PageFrame>
  );
}

/** Fills a tab. The table at its end takes the height that is left. */
export function Column({ isBusy, children }: { isBusy?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={useStyles().column} aria-busy={isBusy}>
      {children}
    </div>
  );
}

export function Note({ text, values }: { text: MessageKey; values?: Record<string, string | number> }): ReactNode {
  return <p className={useStyles().note}>{useText()(text, values)}</p>;
}

export function Scroller({ children }: { children: ReactNode }): ReactNode {
  return <div className={useStyles().scroller}>{children}</div>;
}

export function WhenRead<Data>({
  reading,
  children,
}: {
  reading: Reading<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (reading.error) return <LoadFailure error={reading.error} onRetry={reading.refetch} />;
  return reading.data === undefined ? <Loading /> : children(reading.data);
}
