import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { PersonCircleRegular } from '@fluentui/react-icons/svg/person-circle';
import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { hasExtension } from '@contract/settings/publicSettings';
import { DASHBOARD_PERIODS } from '@contract/sessions/sessions';
import { useCatalogue } from '@kit/registry/catalogue';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { PHONE, TRUNCATE } from '@kit/ui/layout';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { partsOfName, readableName } from '@kit/values/NameParts';
import { useViewer } from '@store/hooks';
import { useFigures, useNumberText, useSessionsLink, useToday } from './figures';

const useStyles = makeStyles({
  root: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) minmax(0, 1fr) minmax(0, 1.5fr)',
    gap: '16px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  list: { margin: 0, padding: 0, listStyleType: 'none' },
  row: { display: 'flex', alignItems: 'center', gap: '8px', height: '26px', '& > svg': { flexShrink: 0 } },
  rank: { flexShrink: 0, width: '18px', color: tokens.colorNeutralForeground3 },
  name: { ...TRUNCATE, flex: 1 },
  total: { fontWeight: tokens.fontWeightSemibold, fontVariantNumeric: 'tabular-nums' },
  age: { minWidth: '96px', textAlign: 'right' },
  quiet: { whiteSpace: 'nowrap', color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

const FLAGS = ['dates_login_times_top10_users', 'dates_login_times_top10_assets', 'dates_login_record_top10_sessions'];

/** Always of the last seven days. */
export function TopLists(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const catalogue = useCatalogue();
  const numberText = useNumberText();
  const sessionsLink = useSessionsLink();
  const today = useToday();
  const isExact = hasExtension(useViewer().settings, 'activityFilter');
  const { data, error, refetch } = useFigures(FLAGS);
  if (error) return <LoadFailure error={error} onRetry={refetch} />;
  if (!data) return <Loading />;

  const list = (title: string, rows: ReactNode[] = []): ReactNode => (
    <Card title={title}>
      {rows.length === 0 ? (
        <span className={styles.quiet}>{t('dashboard:noSessions')}</span>
      ) : (
        <ol className={styles.list}>
          {rows.map((row, index) => (
            <li key={index} className={styles.row}>
              {row}
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
  // A core counts the last 168 hours, and its sessions can be picked only by name.
  const since = isExact
    ? today.minus({ days: DASHBOARD_PERIODS.week - 1 })
    : DateTime.now().minus({ hours: DASHBOARD_PERIODS.week * 24 });
  const sessionsOf = (kind: 'user' | 'asset', name: string, id?: string): string | undefined =>
    sessionsLink(since, today, isExact && id ? { [`${kind}_id`]: id } : { [kind]: name });
  const ranked = (name: string, to: string | undefined, total: number, index: number): ReactNode => (
    <>
      <span className={styles.rank}>{index + 1}</span>
      <span className={styles.name} title={readableName(name)}>
        <TextLink to={to}>{partsOfName(name)[0]}</TextLink>
      </span>
      <span className={styles.total}>{numberText(total)}</span>
    </>
  );
  return (
    <div className={styles.root}>
      {list(
        t('dashboard:topUsers'),
        data.dates_login_times_top10_users?.map(({ user, user_id, total }, index) =>
          ranked(user, sessionsOf('user', user, user_id), total, index),
        ),
      )}
      {list(
        t('dashboard:topAssets'),
        data.dates_login_times_top10_assets?.map(({ asset, asset_id, total }, index) =>
          ranked(asset, sessionsOf('asset', asset, asset_id), total, index),
        ),
      )}
      {list(
        t('dashboard:latest'),
        data.dates_login_record_top10_sessions?.map(({ id, user, asset, date_start, timesince }) => (
          <>
            <PersonCircleRegular fontSize={18} />
            <div className={styles.name} title={readableName(user)}>
              {partsOfName(user)[0]}
            </div>
            <div className={styles.name} title={readableName(asset)}>
              <TextLink to={catalogue.link('sessions', 'detail', { id })}>{partsOfName(asset)[0]}</TextLink>
            </div>
            <time className={mergeClasses(styles.quiet, styles.age)} title={formatDate(date_start, language, 'long')}>
              {t('dashboard:ago', { time: timesince })}
            </time>
          </>
        )),
      )}
    </div>
  );
}
