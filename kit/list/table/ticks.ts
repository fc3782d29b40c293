import { useMemo } from 'react';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { rowsTicked, rowsUnticked, selectTicks, type Tick } from '@store/tables';
import type { TableShape } from './model';

type Keyed<Item> = Pick<TableShape<Item>, 'table' | 'keyOf'>;

/** A ticked row that is on screen is judged as it is now, not as it was when it was ticked. */
export function tickedRows<Item>(ticks: readonly Tick[], shape: Keyed<Item>, shown: readonly Item[]): Item[] {
  if (ticks.length === 0) return [];
  const present = new Map(shown.map((row) => [shape.keyOf(row), row]));
  return ticks.map(({ key, row }) => present.get(key) ?? (row as Item));
}

export function useTickedRows<Item>(shape: Keyed<Item>, shown: readonly Item[]): Item[] {
  const ticks = useAppSelector((state) => selectTicks(state, shape.table));
  return useMemo(() => tickedRows(ticks, shape, shown), [ticks, shape, shown]);
}

export interface Ticking<Item> {
  setTicked: (rows: readonly Item[], isTicked: boolean) => void;
  clear: () => void;
}

export function useTicking<Item>(shape: Keyed<Item>): Ticking<Item> {
  const dispatch = useAppDispatch();
  const { table } = shape;
  return {
    setTicked(rows, isTicked) {
      const ticks = rows.map((row) => ({ key: shape.keyOf(row), row }));
      dispatch(isTicked ? rowsTicked({ table, ticks }) : rowsUnticked({ table, keys: ticks.map(({ key }) => key) }));
    },
    clear: () => void dispatch(rowsUnticked({ table })),
  };
}
