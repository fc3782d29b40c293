import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { isList, isObject, type Json } from '@contract/api/json';
import { readStoredJson, writeStored } from './browser/storage';

const STORAGE_KEY = 'tableConfig';

export const PAGE_SIZES = [15, 30, 50, 100] as const;

export type TableSettings = {
  showColumns?: string[];
  order?: string[];
  pinned?: string[];
  widths?: Record<string, number>;
  isContinuous?: boolean;
};

export interface TableConfig {
  paginationSize: number;
  tables: Record<string, TableSettings>;
}

function readNames(value: Json | undefined): string[] | undefined {
  return isList(value) ? value.filter((name) => typeof name === 'string') : undefined;
}

function readWidths(value: Json | undefined): Record<string, number> | undefined {
  if (!isObject(value)) return undefined;
  return Object.fromEntries(
    Object.entries(value).filter((entry): entry is [string, number] => typeof entry[1] === 'number' && entry[1] > 0),
  );
}

function readAll(): Record<string, Json | undefined> {
  const stored = readStoredJson('localStorage', STORAGE_KEY);
  return isObject(stored) ? stored : {};
}

/** Stored as `{paginationSize, [table id]: settings}`. Whatever is broken or unknown means the default. */
function load(): TableConfig {
  const { paginationSize, ...tables } = readAll();
  return {
    paginationSize: PAGE_SIZES.find((size) => size === paginationSize) ?? PAGE_SIZES[0],
    tables: Object.fromEntries(
      Object.entries(tables).flatMap(([id, table]) =>
        isObject(table)
          ? [
              [
                id,
                {
                  showColumns: readNames(table.showColumns),
                  order: readNames(table.order),
                  pinned: readNames(table.pinned),
                  widths: readWidths(table.widths),
                  isContinuous: table.isContinuous === true || undefined,
                },
              ],
            ]
          : [],
      ),
    ),
  };
}

/** Writes one key over what is stored now, so that another tab's settings survive. */
export function saveTableConfig(key: string, value: number | TableSettings | undefined): void {
  writeStored('localStorage', STORAGE_KEY, JSON.stringify({ ...readAll(), [key]: value }));
}

export const tableConfigSlice = createSlice({
  name: 'tableConfig',
  initialState: load,
  reducers: {
    pageSizeChanged(state, { payload }: PayloadAction<number>) {
      state.paginationSize = payload;
    },
    /** Without settings, the table returns to its defaults. */
    tableChanged(state, { payload: { id, settings } }: PayloadAction<{ id: string; settings?: TableSettings }>) {
      state.tables[id] = settings ? { ...state.tables[id], ...settings } : {};
    },
  },
});

export const { pageSizeChanged, tableChanged } = tableConfigSlice.actions;
