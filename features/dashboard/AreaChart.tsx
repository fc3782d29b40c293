import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import { useIsPhone } from '@kit/ui/layout';
import { useNumberText } from './figures';
import { Swatch } from './Ring';

const GRID_LINES = 4;
/** So that the lines differ by more than colour. */
const DASHES = [undefined, '6 3', '2 3'];

const useStyles = makeStyles({
  legend: { display: 'flex', flexWrap: 'wrap', gap: '4px 16px', minHeight: '20px', fontVariantNumeric: 'tabular-nums' },
  entry: { display: 'inline-flex', alignItems: 'center', gap: '6px' },
  plot: {
    position: 'relative',
    flex: 1,
    minHeight: '190px',
    margin: '8px 16px 22px 36px',
    fontSize: tokens.fontSizeBase200,
    color: tokens.colorNeutralForeground3,
  },
  drawing: { position: 'absolute', width: '100%', height: '100%', overflow: 'visible' },
  gridLine: { position: 'absolute', left: 0, right: 0, borderTop: `1px solid ${tokens.colorNeutralStroke3}` },
  scale: { position: 'absolute', right: 'calc(100% + 8px)', top: '-10px' },
  day: { position: 'absolute', top: 0, bottom: 0, transform: 'translateX(-50%)', color: 'inherit' },
  pointed: {
    backgroundImage: `linear-gradient(${tokens.colorNeutralStroke1}, ${tokens.colorNeutralStroke1})`,
    backgroundSize: '1px 100%',
    backgroundPosition: 'center',
    backgroundRepeat: 'no-repeat',
  },
  date: {
    position: 'absolute',
    top: 'calc(100% + 4px)',
    left: '50%',
    transform: 'translateX(-50%)',
    whiteSpace: 'nowrap',
  },
  days: { position: 'absolute', inset: '0 0 0 0' },
});

interface AreaChartProps {
  days: readonly { label: string; to?: string }[];
  series: readonly { title: string; colour: string; values: readonly number[] }[];
}

/** The smallest round number that lets the grid lines reach the highest value. */
function gridStep(highest: number): number {
  const least = Math.max(1, highest / GRID_LINES);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 3, 5].find((factor) => factor * power >= least) ?? 10);
}

/** Each day has a column one unit wide. The curve is level at each point, so it never overshoots a value. */
function curve(values: readonly number[], top: number): string {
  return values
    .map((value, index) => {
      const y = top - value;
      const previous = top - (values[index - 1] ?? 0);
      return index === 0 ? `M 0.5 ${y}` : `C ${index} ${previous} ${index} ${y} ${index + 0.5} ${y}`;
    })
    .join(' ');
}

function moveFocus({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
  const next = { ArrowLeft: currentTarget.previousElementSibling, ArrowRight: currentTarget.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}

/** The legend gives the figures of the day that is pointed at or focused. Each day is a link to its sessions. */
export function AreaChart({ days, series }: AreaChartProps): ReactNode {
  const styles = useStyles();
  const numberText = useNumberText();
  const labelEvery = Math.ceil(days.length / (useIsPhone() ? 4 : 10));
  const [pointed, setPointed] = useState<number>();
  const step = gridStep(Math.max(0, ...series.flatMap(({ values }) => values)));
  const top = step * GRID_LINES;
  const last = days.length - 1;
  const shown = Math.min(pointed ?? last, last);
  return (
    <>
      <div className={styles.legend}>
        <strong>{days[shown]?.label}</strong>
        {series.map(({ title, colour, values }) => (
          <span key={title} className={styles.entry}>
            <Swatch colour={colour} />
            {title} <strong>{numberText(values[shown] ?? 0)}</strong>
          </span>
        ))}
      </div>
      <div className={styles.plot}>
        {Array.from({ length: GRID_LINES + 1 }, (_, line) => (
          <div key={line} className={styles.gridLine} style={{ bottom: `${(100 * line) / GRID_LINES}%` }} aria-hidden>
            <span className={styles.scale}>{numberText(line * step)}</span>
          </div>
        ))}
        {days.length > 0 && (
          <svg className={styles.drawing} viewBox={`0 0 ${days.length} ${top}`} preserveAspectRatio="none" aria-hidden>
            {series.map(({ title, colour, values }, index) => (
              <g key={title}>
                {index === 0 && (
                  <path d={`${curve(values, top)} V ${top} H 0.5 Z`} style={{ fill: colour }} opacity={0.12} />
                )}
                <path
                  d={curve(values, top)}
                  style={{ stroke: colour }}
                  fill="none"
                  strokeWidth={2}
                  strokeDasharray={DASHES[index]}
                  vectorEffect="non-scaling-stroke"
                />
              </g>
            ))}
          </svg>
        )}
        <div className={styles.days} onPointerLeave={() => setPointed(undefined)}>
          {days.map(({ label, to = '' }, index) => (
            <Link
              key={label}
              to={to}
              className={mergeClasses(styles.day, index === pointed && styles.pointed)}
              style={{ left: `${(100 * (index + 0.5)) / days.length}%`, width: `${100 / days.length}%` }}
              tabIndex={index === shown ? 0 : -1}
              aria-label={[label, ...series.map(({ title, values }) => `${title} ${values[index]}`)].join(', ')}
              onPointerEnter={() => setPointed(index)}
              onFocus={() => setPointed(index)}
              onKeyDown={moveFocus}
            >
              {(last - index) % labelEvery === 0 && <span className={styles.date}>{label}</span>}
            </Link>
          ))}
        </div>
      </div>
    </>
  );
}
