import { Link, makeStyles, tokens } from '@fluentui/react-components';
import { AddCircleFilled } from '@fluentui/react-icons/svg/add-circle';
import { ArrowCircleRightFilled } from '@fluentui/react-icons/svg/arrow-circle-right';
import { SubtractCircleFilled } from '@fluentui/react-icons/svg/subtract-circle';
import { WarningFilled } from '@fluentui/react-icons/svg/warning';
import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import type { Excerpt } from './excerpt';
import { Names } from './Names';
import { useExcerpt } from './useExcerpt';

const MORE_LINES = 40;

const ICONS = {
  gain: AddCircleFilled,
  loss: SubtractCircleFilled,
  move: ArrowCircleRightFilled,
  warning: WarningFilled,
};

const icon = { marginTop: '2px', fontSize: '16px' };

const useStyles = makeStyles({
  list: { display: 'grid', gap: '10px', margin: 0, padding: 0, listStyleType: 'none', overflowWrap: 'anywhere' },
  line: {
    display: 'grid',
    gridTemplateColumns: '16px minmax(0, 1fr)',
    gap: '0 8px',
    '& > div': { gridColumnStart: 2 },
  },
  gain: { ...icon, color: tokens.colorStatusSuccessForeground1 },
  loss: { ...icon, color: tokens.colorStatusDangerForeground1 },
  move: { ...icon, color: tokens.colorNeutralForeground3 },
  warning: { ...icon, color: tokens.colorStatusWarningForeground1 },
  head: { fontWeight: tokens.fontWeightSemibold },
  quiet: { color: tokens.colorNeutralForeground3 },
});

/** One thing that a change brings about, and whom or what it concerns. */
export interface Line {
  tone: keyof typeof ICONS;
  head: string;
  names: Excerpt<string>;
  /** A second, quieter row. */
  further?: Excerpt<string>;
}

export function Lines({ label, lines }: { label: string; lines: Excerpt<Line> }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { shown, hiddenCount, showMore } = useExcerpt(lines, MORE_LINES);
  return (
    <ul className={styles.list} aria-label={label}>
      {shown.map(({ tone, head, names, further }, index) => {
        const Icon = ICONS[tone];
        return (
          <li key={index} className={styles.line}>
            <Icon className={styles[tone]} />
            <div className={styles.head}>{head}</div>
            <div>
              <Names names={names} />
            </div>
            {further && (
              <div className={styles.quiet}>
                <Names names={further} />
              </div>
            )}
          </li>
        );
      })}
      {hiddenCount > 0 && (
        <li>
          <Link type="button" onClick={showMore}>
            {t('andMore', { count: hiddenCount })}
          </Link>
        </li>
      )}
    </ul>
  );
}
