import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { hasExtension } from '@contract/settings/publicSettings';
import type { Dashboard, DashboardPeriod } from '@contract/sessions/sessions';
import { useCatalogue } from '@kit/registry/catalogue';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { LoadFailure } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { useViewer } from '@store/hooks';
import { COLOURS, useFigures, useNumberText } from './figures';
import { Ring, type Slice } from './Ring';

const useStyles = makeStyles({
  root: { display: 'grid', gap: '16px' },
  notes: { display: 'grid', color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

const KINDS = ['users', 'assets'] as const;
const FLAGS = KINDS.flatMap((kind) => [`total_count_${kind}`, `dates_total_count_${kind}`]);
const SLICE_COLOURS = { active: COLOURS.main, disabled: COLOURS.third, inactive: COLOURS.quiet };

type State = keyof typeof SLICE_COLOURS;

interface SharesProps {
  kind: (typeof KINDS)[number];
  period: DashboardPeriod;
  figures: Partial<Dashboard>;
}

function useSlice({ kind, figures }: SharesProps): (state: State, to?: string) => Slice {
  const t = useText();
  return (state, to) => ({
    title: t(`dashboard:slice.${state}`),
    colour: SLICE_COLOURS[state],
    value: figures[`dates_total_count_${state}_${kind}`] ?? 0,
    to,
  });
}

function ExactShares(props: SharesProps): ReactNode {
  const { kind, period } = props;
  const catalogue = useCatalogue();
  const slice = useSlice(props);
  const slices = [
    slice('active', catalogue.link(kind, 'list', { is_active: 'true', activity: `used_${period}` })),
    slice('disabled', catalogue.link(kind, 'list', { is_active: 'false' })),
    slice('inactive', catalogue.link(kind, 'list', { is_active: 'true', activity: `unused_${period}` })),
  ];
  return <Ring slices={slices} />;
}

/**
 * A core counts the deactivated among the other two, so they are no slice. Its figure for those with sessions can
 * pass the total, and of all these rows its lists can pick only the deactivated assets.
 */
function OverlappingShares(props: SharesProps): ReactNode {
  const { kind, figures } = props;
  const styles = useStyles();
  const t = useText();
  const catalogue = useCatalogue();
  const numberText = useNumberText();
  const slice = useSlice(props);
  const total = figures[`total_count_${kind}`] ?? 0;
  const used = Math.min(slice('active').value, total);
  const slices = [
    { ...slice('active'), value: used },
    { ...slice('inactive'), value: total - used },
  ];
  return (
    <>
      <Ring slices={slices} />
      <div className={styles.notes}>
        <span>
          <TextLink to={kind === 'assets' ? catalogue.link(kind, 'list', { is_active: 'false' }) : undefined}>
            {t('dashboard:deactivatedAmong', { total: numberText(slice('disabled').value) })}
          </TextLink>
        </span>
        <span>{t('dashboard:goneCounted')}</span>
      </div>
    </>
  );
}

/** How many of the users and assets took part in a period's sessions. The slices add up to the total. */
export function Shares({ period }: { period: DashboardPeriod }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const Content = hasExtension(useViewer().settings, 'activityFilter') ? ExactShares : OverlappingShares;
  const { data = {}, error, refetch, isFetching } = useFigures(FLAGS, period === 'month');
  return (
    <div className={styles.root} aria-busy={isFetching}>
      {KINDS.map((kind) => (
        <Card key={kind} title={t(`navigation:${kind}`)}>
          {error ? (
            <LoadFailure error={error} onRetry={refetch} />
          ) : (
            <Content kind={kind} period={period} figures={data} />
          )}
        </Card>
      ))}
    </div>
  );
}
