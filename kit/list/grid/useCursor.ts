import { useState } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router-dom';
import { keyOf } from '@contract/endpoints';
import { isObject, type Row, textOf } from '@contract/api/json';
import { readStoredJson, writeStored } from '@store/browser/storage';
import type { List } from '../useList';

export interface Cursor {
  row: Row | undefined;
  /** The column's id. */
  field: string | undefined;
  /** It was there when the user left this view, which Back or a reload has brought back. */
  isRestored: boolean;
  moveTo: (row: Row | undefined, field?: string) => void;
}

/** Apart from the list itself, so that moving it renders no cell again. */
export function useCursor({ rows, source, definition }: List): Cursor {
  const storageKey = `listCursor_${definition.id}`;
  const { pathname, search } = useLocation();
  const isReturn = useNavigationType() === NavigationType.Pop;
  const [place, setPlace] = useState((): { key?: string; field?: string; isRestored?: true } => {
    const stored = readStoredJson('sessionStorage', storageKey);
    return isReturn && isObject(stored) && stored.address === pathname + search
      ? { key: textOf(stored.key), field: textOf(stored.field), isRestored: true }
      : {};
  });
  return {
    row: rows.find((row) => keyOf(source.resource, row) === place.key),
    field: place.field,
    isRestored: place.isRestored ?? false,
    moveTo(row, field = place.field) {
      const key = row && keyOf(source.resource, row);
      writeStored('sessionStorage', storageKey, JSON.stringify({ address: pathname + search, key, field }));
      setPlace((old) => (old.key === key && old.field === field && !old.isRestored ? old : { key, field }));
    },
  };
}
