import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import {
  type FocusEvent,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Size } from '../columns/useWidths';
import { Cell } from './Cell';
import { Header } from './Header';
import { isLeftToCommands } from './keys';
import { CELL_PADDING, HEADER_HEIGHT, ROW_HEIGHT, type SizedLane } from './layout';
import { rowIdOf, type Surface, useContent, useShape } from './model';

const LINE = `1px solid ${tokens.colorNeutralStroke3}`;

// Every measure here is the grid's own.
const useStyles = makeStyles({
  root: { position: 'absolute', inset: 0, overflow: 'auto', scrollPaddingTop: `${HEADER_HEIGHT}px` },
  sheet: { position: 'relative', minWidth: '100%' },
  row: {
    position: 'absolute',
    display: 'flex',
    width: '100%',
    height: `${ROW_HEIGHT}px`,
    boxSizing: 'border-box',
    borderBottom: LINE,
    backgroundColor: tokens.colorNeutralBackground1,
    ':hover': { backgroundColor: tokens.colorSubtleBackgroundHover },
  },
  header: {
    position: 'sticky',
    top: 0,
    zIndex: 2,
    display: 'flex',
    height: `${HEADER_HEIGHT - 1}px`,
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
    backgroundColor: tokens.colorNeutralBackground1,
    color: tokens.colorNeutralForeground3,
    fontSize: '13px',
    fontWeight: 500,
  },
  cell: {
    flexShrink: 0,
    display: 'flex',
    alignItems: 'center',
    boxSizing: 'border-box',
    padding: `0 ${CELL_PADDING}px`,
    overflow: 'hidden',
    whiteSpace: 'nowrap',
  },
  value: { padding: `0 ${CELL_PADDING - 1}px`, border: '1px solid transparent' },
  pinned: { position: 'sticky', zIndex: 1, backgroundColor: 'inherit' },
  right: { right: 0, marginLeft: 'auto' },
});

export interface Place {
  /** The header's row is -1. */
  index: number;
  field: string;
}

/** What the grid has to take over. */
export interface Handover {
  scrollTop: number;
  scrollLeft: number;
  focus: Place | undefined;
}

export interface PlainSurface extends Surface {
  handOver(): Handover;
  /** Whether taking it away now would lose something: a click, an open menu, typed text, or a dialog's way back. */
  isInUse(): boolean;
}

function placeOf(element: Element | null): Place | undefined {
  const field = element?.closest('[col-id]')?.getAttribute('col-id');
  return field ? { index: Number(element?.closest('[row-index]')?.getAttribute('row-index') ?? -1), field } : undefined;
}

interface PlainTableProps {
  lanes: readonly SizedLane[];
  size: Size | undefined;
  ref: Ref<PlainSurface>;
}

/** The rows in sight, drawn before the grid's code has run. Links, buttons and keys work here as they do there. */
export function PlainTable({ lanes, size, ref }: PlainTableProps): ReactNode {
  const styles = useStyles();
  const shape = useShape();
  const { rows } = useContent();
  const root = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const [place, setPlace] = useState<Place>();
  const isFocusOwed = useRef(false);
  const rowsInSight = Math.ceil((size?.height ?? 0) / ROW_HEIGHT);

  const focusCell = (index: number, field: string): void => {
    isFocusOwed.current = true;
    setPlace({ index, field });
  };
  // Also when the row that had the focus has gone: it then stays at its place.
  useLayoutEffect(() => {
    if (!place || !(isFocusOwed.current || document.activeElement === document.body)) return;
    const index = Math.min(place.index, rows.length - 1);
    const row = root.current?.querySelector(index < 0 ? '[role="row"]' : `[row-index="${index}"]`);
    const cell = row?.children[lanes.findIndex(({ id }) => id === place.field)];
    if (!(cell instanceof HTMLElement)) return;
    isFocusOwed.current = false;
    cell.focus({ preventScroll: true });
    cell.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });
  useImperativeHandle(ref, () => ({
    focusCell,
    firstRowInSight: () => Math.round(scrollTop / ROW_HEIGHT),
    handOver() {
      const active = document.activeElement;
      const owed = isFocusOwed.current || active === document.body ? place : undefined;
      return {
        scrollTop: root.current?.scrollTop ?? 0,
        scrollLeft: root.current?.scrollLeft ?? 0,
        focus: owed ?? (root.current?.contains(active) ? placeOf(active) : undefined),
      };
    },
    isInUse() {
      const popup = document.activeElement?.closest('[role$="dialog"], [role="menu"]');
      const busy = '[role="row"]:active, [aria-haspopup][aria-expanded="true"], input:not([type="checkbox"]):focus';
      return Boolean(root.current?.querySelector(busy) ?? (place && popup && !popup.contains(root.current)));
    },
  }));

  const noteFocus = ({ target }: FocusEvent): void => {
    const next = placeOf(target);
    if (next && (next.index !== place?.index || next.field !== place.field)) setPlace(next);
  };
  const moveByKey = (event: KeyboardEvent): void => {
    const from = event.currentTarget.contains(event.target as Node) && placeOf(event.target as Element);
    if (!from || isLeftToCommands({ event: event.nativeEvent })) return;
    const moves: Record<string, [rows: number, columns: number]> = {
      ArrowDown: [1, 0],
      ArrowUp: [-1, 0],
      ArrowRight: [0, 1],
      ArrowLeft: [0, -1],
      PageDown: [rowsInSight - 2, 0],
      PageUp: [-Math.min(from.index, rowsInSight - 2), 0],
      Home: [-from.index, -lanes.length],
      End: [rows.length, lanes.length],
    };
    const [down = 0, right = 0] = moves[event.key] ?? [];
    const column = Math.max(0, Math.min(lanes.length - 1, lanes.findIndex(({ id }) => id === from.field) + right));
    event.preventDefault();
    focusCell(Math.max(-1, Math.min(rows.length - 1, from.index + down)), lanes[column]?.id ?? from.field);
  };

  if (!size) return null;
  const first = Math.floor(scrollTop / ROW_HEIGHT);
  const inSight = Array.from({ length: rowsInSight }, (_, index) => first + index);
  const indexes = [...new Set([...inSight, place?.index ?? first])].sort((left, right) => left - right);
  const widthBefore = (index: number): number => lanes.slice(0, index).reduce((sum, { width }) => sum + width, 0);
  const cells = (role: 'gridcell' | 'columnheader', content: (lane: string) => ReactNode): ReactNode =>
    lanes.map(({ id, width, pinned, className }, index) => (
      <div
        key={id}
        role={role}
        tabIndex={role === 'columnheader' && index === 0 ? 0 : -1}
        col-id={id}
        className={mergeClasses(
          styles.cell,
          role === 'gridcell' && styles.value,
          pinned !== null && styles.pinned,
          pinned === 'right' && styles.right,
          role === 'gridcell' ? className : id.startsWith('#') && 'tight',
        )}
        style={{ width, left: pinned === 'left' ? widthBefore(index) : undefined }}
      >
        {content(id)}
      </div>
    ));
  return (
    <div ref={root} className={styles.root} onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}>
      <div
        role="grid"
        tabIndex={-1}
        aria-rowcount={rows.length + 1}
        className={styles.sheet}
        style={{ width: widthBefore(lanes.length), height: HEADER_HEIGHT + rows.length * ROW_HEIGHT }}
        onFocus={noteFocus}
        onKeyDown={moveByKey}
      >
        <div role="row" aria-rowindex={1} className={styles.header}>
          {cells('columnheader', (lane) => (
            <Header lane={lane} />
          ))}
        </div>
        {indexes.map((index) => {
          const row = rows[index];
          if (row === undefined) return null;
          return (
            <div
              key={shape.keyOf(row)}
              role="row"
              aria-rowindex={index + 2}
              row-index={index}
              row-id={rowIdOf(shape, row)}
              className={mergeClasses(styles.row, shape.isMarked?.(row) && 'marked')}
              style={{ top: HEADER_HEIGHT + index * ROW_HEIGHT }}
            >
              {cells('gridcell', (lane) => (
                <Cell row={row} lane={lane} />
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
