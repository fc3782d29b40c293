import { type RefObject, useEffectEvent, useLayoutEffect } from 'react';
import { useStore } from 'react-redux';
import { NavigationType, useNavigationType } from 'react-router-dom';
import { CONSOLE_BASE } from '@contract/api/http';
import { isObject } from '@contract/api/json';
import { readStoredJson, writeStored } from '@store/browser/storage';
import type { AppState } from '@store/store';
import { type Cursor, cursorMoved, selectCursor } from '@store/tables';
import type { Surface, TableShape } from './model';

export interface CursorControl {
  read: () => Cursor;
  /** Notes where the focus has gone. */
  note: (row: string | undefined, field?: string) => void;
  /** Moves the cursor by some rows and gives it the focus. Returns the row that it lands on. */
  move: (step: number) => unknown;
}

// Not the router's, which renders a change of view later than the table does.
const presentAddress = (): string => window.location.pathname.slice(CONSOLE_BASE.length) + window.location.search;

/** Moves the cursor without following it, so that a step renders no cell again. */
export function useCursorControl(
  shape: TableShape,
  loadedRows: readonly unknown[] | undefined,
  surface: RefObject<Surface | null>,
): CursorControl {
  const store = useStore<AppState>();
  const isReturn = useNavigationType() === NavigationType.Pop;
  const { table } = shape;
  const rows = loadedRows ?? [];
  const isLoaded = loadedRows !== undefined;
  const storageKey = `listCursor_${shape.id}`;

  const read = (): Cursor => selectCursor(store.getState(), table);
  const note: CursorControl['note'] = (row, field = read().field) => {
    writeStored('sessionStorage', storageKey, JSON.stringify({ address: presentAddress(), key: row, field }));
    if (row !== read().row || field !== read().field) store.dispatch(cursorMoved({ table, cursor: { row, field } }));
  };
  const indexOf = (key: unknown): number => rows.findIndex((row) => shape.keyOf(row) === key);
  const focus = (wanted: number, wantedField: unknown): unknown => {
    const index = Math.max(0, Math.min(rows.length - 1, wanted));
    const visible = shape.columns.filter(({ isVisible }) => isVisible).map(({ field }) => field);
    const isShown = typeof wantedField === 'string' && (wantedField.startsWith('#') || visible.includes(wantedField));
    const field = isShown ? wantedField : visible[0];
    const row = rows[index];
    if (row === undefined || field === undefined) return undefined;
    surface.current?.focusCell(index, field);
    note(shape.keyOf(row), field);
    return row;
  };

  // Back and a reload bring the cursor back to the row that it was on.
  const restore = useEffectEvent((): void => {
    const stored = readStoredJson('sessionStorage', storageKey);
    if (!isReturn || !isObject(stored) || stored.address !== presentAddress()) return;
    const index = indexOf(stored.key);
    if (index >= 0 && !document.activeElement?.closest('input, [role="dialog"]')) focus(index, stored.field);
  });
  useLayoutEffect(() => {
    if (isLoaded) restore();
  }, [isLoaded]);

  return {
    read,
    note,
    move(step) {
      const index = indexOf(read().row);
      return focus(index < 0 ? (surface.current?.firstRowInSight() ?? 0) : index + step, read().field);
    },
  };
}
