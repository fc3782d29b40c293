import { Link, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { describeError } from '../text/describeError';
import { useText } from '../text/useText';
import { Card } from '../ui/Card';
import { TRUNCATE } from '../ui/layout';
import { TextLink } from '../ui/TextLink';
import { Status } from '../values/basicFormatters';

export const GLIMPSE_ROWS = 5;

const ROW_HEIGHT = 28;

const useStyles = makeStyles({
  // As high as it can get, so that nothing below it moves when the rows arrive.
  body: { flex: 1, minHeight: `${GLIMPSE_ROWS * ROW_HEIGHT}px`, display: 'grid' },
  list: { minWidth: 0, margin: 0, padding: 0, listStyleType: 'none' },
  row: { display: 'flex', alignItems: 'center', gap: '8px', height: `${ROW_HEIGHT}px`, whiteSpace: 'nowrap' },
  name: { ...TRUNCATE, flexShrink: 0, maxWidth: '55%' },
  detail: { ...TRUNCATE, flex: 1, color: tokens.colorNeutralForeground3 },
  aside: { flexShrink: 0, display: 'flex', color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  state: {
    display: 'grid',
    placeContent: 'center',
    justifyItems: 'center',
    gap: '6px',
    textAlign: 'center',
    color: tokens.colorNeutralForeground3,
  },
  links: { display: 'flex', flexWrap: 'wrap', gap: '4px 16px', minHeight: '20px', fontSize: tokens.fontSizeBase200 },
});

export interface GlimpseRow {
  key: string;
  name: string;
  to: string | undefined;
  detail?: string;
  /** At the row's end, and never cut. */
  aside?: ReactNode;
}

interface GlimpseProps {
  title: string;
  /** Undefined while they are loading. */
  rows: readonly GlimpseRow[] | undefined;
  empty: string;
  error: unknown;
  onRetry: () => void;
  /** Where the rest is. One that leads nowhere is left out. */
  links: readonly { text: string; to: string | undefined }[];
}

function Content({ rows, empty, error, onRetry }: GlimpseProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  if (error)
    return (
      <div className={styles.state}>
        <Status tone="bad">{t('state.failed')}</Status>
        {describeError(error, t)}
        <Link onClick={onRetry}>{t('retry')}</Link>
      </div>
    );
  if (!rows) return <Spinner delay={250} size="tiny" aria-label={t('loading')} />;
  if (rows.length === 0) return <div className={styles.state}>{empty}</div>;
  return (
    <ul className={styles.list}>
      {rows.map(({ key, name, to, detail, aside }) => (
        <li key={key} className={styles.row}>
          <span className={styles.name} title={name}>
            <TextLink to={to}>{name}</TextLink>
          </span>{' '}
          <span className={styles.detail} title={detail}>
            {detail}
          </span>{' '}
          <span className={styles.aside}>{aside}</span>
        </li>
      ))}
    </ul>
  );
}

/** A card with the first few rows of a list, which leads to the rest. */
export function Glimpse(props: GlimpseProps): ReactNode {
  const styles = useStyles();
  const { title, rows, error, links } = props;
  return (
    <Card title={title}>
      <div className={styles.body} aria-busy={!rows && !error}>
        <Content {...props} />
      </div>
      <div className={styles.links}>
        {links.map(
          ({ text, to }) =>
            to && (
              <TextLink key={text} to={to}>
                {text}
              </TextLink>
            ),
        )}
      </div>
    </Card>
  );
}
