import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import type { DateTime } from 'luxon';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from 'react';
import { LOCALES } from '@contract/text/language';
import { useOperation } from '@store/hooks';
import { formatDate } from '../../text/dates';
import { useLanguage, useText } from '../../text/useText';
import { TRUNCATE } from '../../ui/layout';
import type { Found } from '../data/useFound';
import type { Viewing } from '../views/useListView';

const useStyles = makeStyles({
  root: { flexShrink: 0, marginBottom: '2px' },
  bars: {
    display: 'flex',
    height: '44px',
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
    cursor: 'crosshair',
    touchAction: 'pan-y',
    userSelect: 'none',
  },
  slot: { flex: 1, minWidth: 0, display: 'flex', alignItems: 'flex-end', justifyContent: 'center' },
  marked: { backgroundColor: tokens.colorBrandBackground2Hover },
  bar: {
    width: '80%',
    borderRadius: '2px 2px 0 0',
    backgroundColor: tokens.colorBrandStroke1,
    forcedColorAdjust: 'none',
  },
  axis: {
    display: 'flex',
    justifyContent: 'space-between',
    gap: '12px',
    height: '18px',
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase100,
    '& > *': TRUNCATE,
  },
});

interface HistogramProps {
  found: Found;
  from: DateTime;
  until: DateTime;
  onChange: Viewing['change'];
}

/** The list's rows over time. Dragging, or Shift with the arrows and then Enter, narrows the range. */
export default function Histogram({ found, from, until, onChange }: HistogramProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const { resource, parameters } = found.matches;
  const zone = from.zoneName ?? undefined;
  // After the rows, which matter more, and again whenever they are read again.
  const { data, error } = useOperation(
    'histogram',
    { ...parameters, resource, zone, order: undefined },
    found.isCurrent && found.count !== undefined,
    { quiet: true, version: found.count },
  );
  const [mark, setMark] = useState<{ from: number; to: number; isHeld?: boolean }>();
  const { edges = [], counts = [] } = data ?? {};
  const [first, last] = mark ? [Math.min(mark.from, mark.to), Math.max(mark.from, mark.to)] : [-1, -1];
  const tallest = Math.max(1, ...counts);
  const time = (at = 0): string => new Date(at).toISOString();

  const narrow = (): void => {
    const start = edges[first];
    const end = edges[last + 1];
    if (start !== undefined && end !== undefined) onChange({ date_start: time(start), date_end: time(end - 1) });
    setMark(undefined);
  };
  const clamp = (index: number): number => Math.max(0, Math.min(counts.length - 1, index));
  const barAt = ({ clientX, currentTarget }: PointerEvent): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return clamp(Math.floor(((clientX - left) / width) * counts.length));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -counts.length, End: counts.length }[event.key];
    const to = clamp((mark?.to ?? counts.length) + (step ?? 0));
    if (event.key === 'Enter') narrow();
    else if (step) setMark({ from: event.shiftKey ? (mark?.from ?? to) : to, to });
    else return;
    event.preventDefault();
  };
  const total = counts.slice(first, last + 1).reduce((sum, count) => sum + count, 0);
  const span = [edges[first], (edges[last + 1] ?? 1) - 1].map((at) => formatDate(time(at), language)).join(' – ');
  const caption =
    mark && data
      ? t('pair', {
          name: span,
          value: t('list.total', { count: total, total: total.toLocaleString(LOCALES[language]) }),
        })
      : t('histogram.hint');
  if (error) return null;

  return (
    <div className={styles.root}>
      <div
        className={styles.bars}
        role="slider"
        tabIndex={0}
        aria-label={t('histogram.title')}
        aria-valuemin={0}
        aria-valuemax={Math.max(0, counts.length - 1)}
        aria-valuenow={Math.max(0, mark?.to ?? 0)}
        aria-valuetext={caption}
        onKeyDown={onKeyDown}
        onBlur={() => setMark(undefined)}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setMark({ from: barAt(event), to: barAt(event), isHeld: true });
        }}
        onPointerMove={(event) => setMark({ ...mark, from: mark?.isHeld ? mark.from : barAt(event), to: barAt(event) })}
        onPointerUp={() => mark?.isHeld && narrow()}
        onPointerLeave={() => setMark(undefined)}
      >
        {counts.map((count, index) => (
          <div key={index} className={mergeClasses(styles.slot, index >= first && index <= last && styles.marked)}>
            <div className={styles.bar} style={{ height: count > 0 ? `max(2px, ${(100 * count) / tallest}%)` : 0 }} />
          </div>
        ))}
      </div>
      <div className={styles.axis} aria-hidden>
        <span>{formatDate(time(from.toMillis()), language)}</span>
        <span>{caption}</span>
        <span>{formatDate(time(until.toMillis()), language)}</span>
      </div>
    </div>
  );
}
