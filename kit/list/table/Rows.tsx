import { makeStyles, tokens } from '@fluentui/react-components';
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
import { useIsPhone } from '../../ui/layout';
import type { Arrange } from '../columns/arrangement';
import { MEASURING, useSize, useWidths } from '../columns/useWidths';
import type { Scrolling } from '../grid/useScrolling';
import type { CursorControl } from './cursor';
import { lanesOf, ROW_HEIGHT } from './layout';
import { rowIdOf, type Surface, useContent, useShape } from './model';
import { type Handover, type PlainSurface, PlainTable } from './PlainTable';
import { useGridCode } from './useGridCode';

/** How often to look whether the user has let go of the plain table. */
const RECHECK_TIME = 100;

// These hold for the plain table and for the grid.
const useStyles = makeStyles({
  frame: {
    position: 'absolute',
    inset: 0,
    containerType: 'inline-size',
    '& [role="gridcell"]': { display: 'flex', alignItems: 'center', maxHeight: `${ROW_HEIGHT - 1}px` },
    '& [col-id]': { lineHeight: '20px' },
    // In a narrow cell a name's second part wraps out of sight whole, rather than being cut.
    '& [role="gridcell"]:not(.expander) [data-parts]': { height: '20px', overflow: 'hidden' },
    '& [role="row"]:not(:hover):not(:focus-within) .actions button:not([aria-disabled])': {
      color: tokens.colorNeutralForeground4,
    },
    '&[data-scrolls] [col-id="#actions"]': { boxShadow: `inset 1px 0 ${tokens.colorNeutralStroke2}` },
    '& [col-id].expander': { overflow: 'visible' },
    '& [col-id].tight': { padding: '0 2px' },
    '& [role="row"].marked': { backgroundColor: tokens.colorStatusDangerBackground1 },
    '& [role="row"][row-id]:has(input:checked)': { backgroundColor: tokens.colorBrandBackground2 },
    '& [col-id]:focus-visible': { outline: `2px solid ${tokens.colorCompoundBrandStroke}`, outlineOffset: '-2px' },
    [`&[${MEASURING}] [col-id]`]: { width: 'max-content !important' },
    // Controls stay quiet until their row is pointed at or holds the cursor. A touch screen has no pointer to wait for.
    '@media (hover: hover)': {
      '& [role="row"]:not(:hover):not(:focus-within):not(:has([aria-expanded="true"])) [data-quiet]': { opacity: 0 },
      // Unseen, a copy button would still cut the address beside it short.
      '& [role="gridcell"]:not(:hover) [data-quiet][data-secondary]:not(:focus)': { display: 'none' },
      [`&[${MEASURING}] [data-secondary]:not(:focus)`]: { position: 'absolute' },
    },
  },
});

interface RowsProps {
  isSelectable: boolean;
  hasActions: boolean;
  cursor: CursorControl;
  scrolling: Scrolling | undefined;
  onArrange: Arrange;
  ref: Ref<Surface>;
}

/** Paints the rows as a plain table, then has the grid take over with the same scroll and focus. */
export function Rows({ isSelectable, hasActions, cursor, ref, ...forGrid }: RowsProps): ReactNode {
  const styles = useStyles();
  const shape = useShape();
  const { rows } = useContent();
  const frame = useRef<HTMLDivElement>(null);
  const start = useRef<HTMLSpanElement>(null);
  const end = useRef<HTMLSpanElement>(null);
  const plain = useRef<PlainSurface>(null);
  const grid = useRef<Surface>(null);
  const canUnfold = shape.unfold !== undefined;
  const size = useSize(frame);
  const declared = lanesOf(shape.columns, { isSelectable, canUnfold, hasActions, isPhone: useIsPhone() });
  const lanes = useWidths({ frame, size, lanes: declared, rowCount: rows.length, canUnfold });

  const [stage, setStage] = useState<'plain' | 'drawing' | 'drawn'>('plain');
  const [handover, setHandover] = useState<Handover>();
  const code = useGridCode();
  useLayoutEffect(() => {
    if (!code || handover || stage === 'drawing') return undefined;
    const goOn = (): void => {
      if (!frame.current?.isConnected || plain.current?.isInUse()) return;
      if (stage === 'plain') setStage('drawing');
      else setHandover(plain.current?.handOver());
    };
    goOn();
    const timer = setInterval(goOn, RECHECK_TIME);
    return () => clearInterval(timer);
  }, [code, handover, stage]);
  useImperativeHandle(
    ref,
    () => ({
      focusCell: (index, field) => (plain.current ?? grid.current)?.focusCell(index, field),
      firstRowInSight: () => (plain.current ?? grid.current)?.firstRowInSight() ?? 0,
    }),
    [],
  );

  // The grid's own focus event comes a moment late, and a key pressed in that moment would act on the previous row.
  const followFocus = ({ target }: FocusEvent): void => {
    const field = target.closest('[col-id]')?.getAttribute('col-id');
    const id = target.closest('[row-id]')?.getAttribute('row-id');
    const row = id ? rows.find((each) => rowIdOf(shape, each) === id) : undefined;
    if (field) cursor.note(row === undefined ? undefined : shape.keyOf(row), field);
  };
  // The table is one stop for Tab: focus jumps to its edge, and the browser carries on from there.
  const leaveOnTab = (event: KeyboardEvent): void => {
    if (event.key !== 'Tab' || !event.currentTarget.contains(event.target as Node)) return;
    event.stopPropagation();
    (event.shiftKey ? start : end).current?.focus();
  };

  return (
    <div
      ref={frame}
      className={styles.frame}
      aria-busy={!handover}
      data-scrolls={(size && lanes.reduce((sum, { width }) => sum + width, 0) > size.width) || undefined}
      onKeyDownCapture={leaveOnTab}
      onFocus={followFocus}
    >
      <span ref={start} tabIndex={-1} />
      {!handover && <PlainTable ref={plain} lanes={lanes} size={size} />}
      {code && stage !== 'plain' && (
        <code.Grid
          {...forGrid}
          ref={grid}
          lanes={lanes}
          cursor={cursor}
          handover={handover}
          onDrawn={() => setStage('drawn')}
        />
      )}
      <span ref={end} tabIndex={-1} />
    </div>
  );
}
