import { makeStyles, Radio, RadioGroup } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { usePageQuery } from '@kit/list/useViewQuery';
import { useCatalogue } from '@kit/registry/catalogue';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { PHONE } from '@kit/ui/layout';
import { LoadFailure } from '@kit/ui/Placeholder';
import { AreaChart } from './AreaChart';
import { COLOURS, daysAgo, useFigures, useSessionsLink } from './figures';
import { Ring } from './Ring';

const useStyles = makeStyles({
  root: {
    position: 'relative',
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 3fr) minmax(260px, 1fr)',
    gap: '16px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  chart: { position: 'relative', display: 'grid' },
  period: { position: 'absolute', top: '8px', right: '8px' },
  rings: { display: 'grid', gap: '16px' },
});

/** Sessions by day, and how many of the users and assets took part. */
export function Activity(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const catalogue = useCatalogue();
  const sessionsLink = useSessionsLink();
  const [query, change] = usePageQuery();
  const isMonthly = query.get('period') === 'month';
  const daily = useFigures(['dates_metrics'], isMonthly);
  const shares = useFigures(['dates_total_count_users', 'dates_total_count_assets'], isMonthly);
  const dates = daily.data?.dates_metrics_date ?? [];
  const days = dates.map((label, index) => ({
    label,
    to: sessionsLink(daysAgo(dates.length - 1 - index), daysAgo(dates.length - 1 - index)),
  }));
  const series = (
    [
      ['login', COLOURS.main],
      ['active_users', COLOURS.second],
      ['active_assets', COLOURS.third],
    ] as const
  ).map(([name, colour]) => ({
    title: t(`dashboard:series.${name}`),
    colour,
    values: daily.data?.[`dates_metrics_total_count_${name}`] ?? [],
  }));
  const ring = (kind: 'users' | 'assets', disabledLink?: string): ReactNode => {
    const slices = (
      [
        ['active', COLOURS.main, sessionsLink(daysAgo(isMonthly ? 29 : 6))],
        ['disabled', COLOURS.third, disabledLink],
        ['inactive', COLOURS.quiet, undefined],
      ] as const
    ).map(([state, colour, to]) => ({
      ...{ title: t(`dashboard:slice.${state}`), colour, to },
      value: shares.data?.[`dates_total_count_${state}_${kind}`] ?? 0,
    }));
    return (
      <Card title={t(`navigation:${kind}`)}>
        {shares.error ? <LoadFailure error={shares.error} onRetry={shares.refetch} /> : <Ring slices={slices} />}
      </Card>
    );
  };
  return (
    <div className={styles.root} aria-busy={daily.isFetching || shares.isFetching}>
      <div className={styles.chart}>
        <Card title={t('dashboard:activity')}>
          <RadioGroup
            className={styles.period}
            layout="horizontal"
            aria-label={t('dashboard:period')}
            value={isMonthly ? 'month' : 'week'}
            onChange={(_, { value }) => change({ period: value === 'month' ? value : undefined })}
          >
            <Radio value="week" label={t('dashboard:week')} />
            <Radio value="month" label={t('dashboard:month')} />
          </RadioGroup>
          {daily.error ? (
            <LoadFailure error={daily.error} onRetry={daily.refetch} />
          ) : (
            <AreaChart days={days} series={series} />
          )}
        </Card>
      </div>
      <div className={styles.rings}>
        {ring('users')}
        {ring('assets', catalogue.link('assets', 'list', { is_active: 'false' }))}
      </div>
    </div>
  );
}
