import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useId, useState } from 'react';
import { LOCALES } from '@contract/text/language';
import { type DayPeriod, formatMinute, type MinuteRange } from '@contract/time/timePeriods';
import type { InputProps } from '@kit/form/definition';
import { useLanguage, useText } from '@kit/text/useText';
import { useZoneLine } from './useZoneLine';
import {
  describeWeek,
  isSlotOn,
  paint,
  readWeek,
  type Slot,
  SLOT_MINUTES,
  SLOTS,
  weekdayName,
  WEEKDAYS,
  writeWeek,
} from './week';

const COLUMNS = Array.from({ length: SLOTS }, (_, column) => column);
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -SLOTS],
  End: [0, SLOTS],
};

const useStyles = makeStyles({
  root: { display: 'grid', gap: '8px', fontSize: tokens.fontSizeBase200, color: tokens.colorNeutralForeground3 },
  grid: {
    display: 'grid',
    gap: '2px',
    outlineStyle: 'none',
    userSelect: 'none',
    touchAction: 'none',
    ':focus [data-cursor="true"]': { outline: `2px solid ${tokens.colorStrokeFocus2}`, zIndex: 1 },
  },
  row: { display: 'grid', gridTemplateColumns: `40px repeat(${SLOTS}, minmax(0, 1fr))`, gap: '1px', height: '22px' },
  slot: {
    backgroundColor: tokens.colorNeutralBackground1Selected,
    cursor: 'pointer',
    '&[aria-selected="true"]': { backgroundColor: tokens.colorCompoundBrandBackground },
  },
  hour: { gridColumn: 'span 6' },
  buttons: { display: 'flex', gap: '8px' },
  summary: { whiteSpace: 'pre-line' },
});

/** A stroke paints a rectangle over the week as it was when the stroke began. */
interface Stroke {
  from: Slot;
  isOn: boolean;
  before: MinuteRange[][];
}

function slotAt({ clientX, clientY }: PointerEvent): Slot | undefined {
  const { row, column } =
    document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-column]')?.dataset ?? {};
  return column === undefined ? undefined : { row: Number(row), column: Number(column) };
}

/** Half hours by weekday. Drag, or use the arrows with Space to toggle and Shift to paint. */
export function WeekGrid({ value, onChange, control }: InputProps<DayPeriod[]>): ReactNode {
  const styles = useStyles();
  const t = useText();
  const locale = LOCALES[useLanguage()];
  const zoneLine = useZoneLine();
  const id = useId();
  const [cursor, setCursor] = useState<Slot>({ row: 0, column: 18 });
  const [stroke, setStroke] = useState<Stroke>();
  const week = readWeek(value);

  const begin = (from: Slot): Stroke => ({ from, isOn: !isSlotOn(week[from.row], from.column), before: week });
  const draw = (current: Stroke, to: Slot): void => {
    setStroke(current);
    setCursor(to);
    onChange(writeWeek(paint(current.before, current.from, to, current.isOn)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (!move && event.key !== ' ') return;
    event.preventDefault();
    if (!move) return draw(begin(cursor), cursor);
    const to = {
      row: Math.max(0, Math.min(WEEKDAYS.length - 1, cursor.row + move[0])),
      column: Math.max(0, Math.min(SLOTS - 1, cursor.column + move[1])),
    };
    if (event.shiftKey) return draw(stroke ?? begin(cursor), to);
    setStroke(undefined);
    setCursor(to);
  };
  const onPointer = (event: PointerEvent): void => {
    const slot = event.buttons === 1 ? slotAt(event) : undefined;
    const current = slot && (event.type === 'pointerdown' ? begin(slot) : stroke);
    if (slot && current) draw(current, slot);
  };
  const fill = (isOn: boolean): void =>
    onChange(writeWeek(paint(week, { row: 0, column: 0 }, { row: WEEKDAYS.length - 1, column: SLOTS - 1 }, isOn)));

  return (
    <div className={styles.root}>
      <div className={styles.summary}>{zoneLine}</div>
      <div
        id={control.id}
        aria-labelledby={control['aria-labelledby']}
        aria-describedby={control['aria-describedby']}
        role="grid"
        aria-multiselectable
        tabIndex={0}
        aria-activedescendant={`${id}-${cursor.row}-${cursor.column}`}
        className={styles.grid}
        onKeyDown={onKeyDown}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerUp={() => setStroke(undefined)}
        onBlur={() => setStroke(undefined)}
      >
        <div className={styles.row} aria-hidden>
          <span />
          {COLUMNS.filter((column) => column % 6 === 0).map((column) => (
            <span key={column} className={styles.hour}>
              {column / 2}
            </span>
          ))}
        </div>
        {week.map((ranges, row) => {
          const day = weekdayName(row, locale);
          return (
            <div key={row} role="row" className={styles.row}>
              <span role="rowheader">{day}</span>
              {COLUMNS.map((column) => (
                <span
                  key={column}
                  id={`${id}-${row}-${column}`}
                  role="gridcell"
                  aria-label={`${day} ${formatMinute(column * SLOT_MINUTES)}`}
                  aria-selected={isSlotOn(ranges, column)}
                  data-row={row}
                  data-column={column}
                  data-cursor={row === cursor.row && column === cursor.column}
                  className={styles.slot}
                />
              ))}
            </div>
          );
        })}
      </div>
      <div className={styles.buttons}>
        <Button size="small" onClick={() => fill(true)}>
          {t('users:week.all')}
        </Button>
        <Button size="small" onClick={() => fill(false)}>
          {t('users:week.clear')}
        </Button>
      </div>
      <div className={styles.summary}>{describeWeek(week, locale).join('\n') || t('users:week.none')}</div>
    </div>
  );
}
