import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useCatalogue } from '@kit/registry/catalogue';
import { useText } from '@kit/text/useText';
import { Announcement } from '@kit/ui/Announcement';
import { PHONE } from '@kit/ui/layout';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure } from '@kit/ui/Placeholder';
import { Activity } from './Activity';
import { Attention } from './Attention';
import { useFigures, useNumberText } from './figures';
import { FirstSteps, useCount } from './FirstSteps';
import { TopLists } from './TopLists';

const useStyles = makeStyles({
  blocks: { flexShrink: 0, display: 'flex', flexDirection: 'column', gap: '16px', paddingBottom: '16px' },
  attention: {
    flexShrink: 0,
    marginBottom: '4px',
    // The lines push the rest down when they arrive, so the rest waits for them, though not for long.
    '&:has([role="progressbar"]) ~ *': {
      animationName: { from: { visibility: 'hidden' }, to: { visibility: 'hidden' } },
      animationDuration: '500ms',
    },
  },
  counters: {
    display: 'grid',
    gridTemplateColumns: 'repeat(4, 1fr)',
    gap: '16px',
    [PHONE]: { gridTemplateColumns: '1fr 1fr', gap: '8px' },
  },
  counter: {
    padding: '12px 16px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusLarge,
    color: tokens.colorNeutralForeground3,
    textDecorationLine: 'none',
    '&:is(a):hover': { backgroundColor: tokens.colorNeutralBackground1Hover },
  },
  figure: {
    display: 'block',
    fontSize: tokens.fontSizeHero700,
    lineHeight: tokens.lineHeightHero700,
    fontWeight: tokens.fontWeightSemibold,
    color: tokens.colorNeutralForeground1,
  },
});

function Counter({ title, value, to }: { title: string; value?: number; to?: string }): ReactNode {
  const styles = useStyles();
  const numberText = useNumberText();
  const content = (
    <>
      {title} <span className={styles.figure}>{value === undefined ? '–' : numberText(value)}</span>
    </>
  );
  return to ? (
    <Link to={to} className={styles.counter}>
      {content}
    </Link>
  ) : (
    <div className={styles.counter}>{content}</div>
  );
}

export default function DashboardPage(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const catalogue = useCatalogue();
  const { data, error, refetch } = useFigures(['total_count']);
  const grants = useCount('assetPermissions');
  const isUnfinished = data?.total_count_assets === 0 || grants === 0;
  const month = useFigures(['dates_total_count'], true, isUnfinished).data;
  const isNew = isUnfinished && !month?.dates_total_count_login_times;
  const isEmpty = isNew && data?.total_count_assets === 0;
  const online = catalogue.link('sessions', 'list', { activeTab: 'OnlineList' });
  return (
    <>
      <Announcement />
      <PageFrame>
        <div className={styles.attention}>
          <Attention />
        </div>
        {error ? (
          <LoadFailure error={error} onRetry={refetch} />
        ) : (
          <div className={styles.blocks} aria-busy={!data}>
            <div className={styles.counters}>
              <Counter
                title={t('navigation:users')}
                value={data?.total_count_users}
                to={catalogue.link('users', 'list')}
              />
              <Counter
                title={t('navigation:assets')}
                value={data?.total_count_assets}
                to={catalogue.link('assets', 'list')}
              />
              <Counter title={t('dashboard:onlineUsers')} value={data?.total_count_online_users} to={online} />
              <Counter title={t('navigation:onlineSessions')} value={data?.total_count_online_sessions} to={online} />
            </div>
            {isNew && <FirstSteps />}
            {data && !isEmpty && <Activity />}
            {data && !isEmpty && <TopLists />}
          </div>
        )}
      </PageFrame>
    </>
  );
}
