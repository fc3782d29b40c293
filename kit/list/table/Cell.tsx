import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { memo, type ReactNode, useContext } from 'react';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { rowFoldToggled, selectIsUnfolded } from '@store/tables';
import { useText } from '../../text/useText';
import { CellButton } from '../../ui/CellButton';
import { ActionsCell } from './ActionsCell';
import { ACTIONS_COLUMN, FOLD_COLUMN, TICK_COLUMN } from './layout';
import { ContentContext, useShape } from './model';
import { TickCell } from './TickBoxes';

function FoldButton({ row }: { row: unknown }): ReactNode {
  const shape = useShape();
  const t = useText();
  const dispatch = useAppDispatch();
  const { table } = shape;
  const key = shape.keyOf(row);
  const isUnfolded = useAppSelector((state) => selectIsUnfolded(state, table, key));
  return (
    <CellButton
      tabIndex={-1}
      aria-label={t('list.expand', { name: shape.nameOf(row) })}
      aria-expanded={isUnfolded}
      onClick={() => dispatch(rowFoldToggled({ table, key }))}
    >
      {isUnfolded ? <ChevronDownRegular /> : <ChevronRightRegular />}
    </CellButton>
  );
}

/** What a cell holds, in the plain table and in the grid alike. */
export const Cell = memo(function Cell({ row, lane }: { row: unknown; lane: string }): ReactNode {
  const { columns } = useShape();
  if (lane === TICK_COLUMN) return <TickCell row={row} />;
  if (lane === FOLD_COLUMN) return <FoldButton row={row} />;
  if (lane === ACTIONS_COLUMN) return <ActionsCell row={row} />;
  return columns.find(({ field }) => field === lane)?.render(row);
});

/** A formatter for the row's place on its page, from 1. */
export function RowNumber({ row }: { row: unknown }): ReactNode {
  const index = useContext(ContentContext)?.rows.indexOf(row) ?? -1;
  return index < 0 ? null : index + 1;
}
