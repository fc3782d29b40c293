import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { TextLink } from '@kit/ui/TextLink';
import { useNumberText } from './figures';

const useStyles = makeStyles({
  root: { display: 'flex', alignItems: 'center', gap: '16px' },
  drawing: { flexShrink: 0, width: '76px', height: '76px', transform: 'rotate(-90deg)' },
  legend: { flex: 1, minWidth: 0, margin: 0, padding: 0, listStyleType: 'none', display: 'grid', gap: '4px' },
  entry: { display: 'flex', alignItems: 'center', gap: '6px' },
  figure: { marginLeft: 'auto', fontWeight: tokens.fontWeightSemibold, fontVariantNumeric: 'tabular-nums' },
  swatch: { flexShrink: 0, width: '10px', height: '10px', borderRadius: '2px' },
});

export interface Slice {
  title: string;
  value: number;
  colour: string;
  to?: string;
}

export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span className={useStyles().swatch} style={{ backgroundColor: colour }} />;
}

export function Ring({ slices }: { slices: readonly Slice[] }): ReactNode {
  const styles = useStyles();
  const numberText = useNumberText();
  const sumOf = (some: readonly Slice[]): number => some.reduce((sum, { value }) => sum + value, 0);
  const percent = (value: number): number => (100 * value) / (sumOf(slices) || 1);
  const hint = ({ title, value }: Slice): string => `${title}: ${numberText(value)} (${percent(value).toFixed(1)}%)`;
  const circle = { cx: 20, cy: 20, r: 16, fill: 'none', strokeWidth: 7, pathLength: 100 };
  return (
    <div className={styles.root}>
      <svg className={styles.drawing} viewBox="0 0 40 40" aria-hidden>
        <circle {...circle} style={{ stroke: tokens.colorNeutralStroke3 }} />
        {slices.map((slice, index) => (
          <circle
            key={slice.title}
            {...circle}
            style={{ stroke: slice.colour }}
            strokeDasharray={`${percent(slice.value)} 100`}
            strokeDashoffset={-percent(sumOf(slices.slice(0, index)))}
          >
            <title>{hint(slice)}</title>
          </circle>
        ))}
      </svg>
      <ul className={styles.legend}>
        {slices.map((slice) => (
          <li key={slice.title} className={styles.entry} title={hint(slice)}>
            <Swatch colour={slice.colour} />
            <TextLink to={slice.to}>{slice.title}</TextLink>
            <span className={styles.figure}>{numberText(slice.value)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
