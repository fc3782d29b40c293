import { createSelector, createSlice, type Draft, original, type PayloadAction } from '@reduxjs/toolkit';

export interface Cursor {
  /** The row's key. */
  row?: string;
  /** The column's id. */
  field?: string;
}

/** It holds its row, since a tick lasts across pages and searches. */
export interface Tick {
  key: string;
  row: unknown;
}

interface TableState {
  /** The view, as a query string. */
  query: string;
  /** The page's query when the table last saw it. Absent for a table that leaves the address alone. */
  address?: string;
  cursor: Cursor;
  ticks: readonly Tick[];
  /** The keys of the rows that are unfolded. */
  unfolded: readonly string[];
}

/** By a key that starts with the table's id, and goes on to say whose rows it shows. */
type Tables = Record<string, TableState>;

type Of<Payload = unknown> = PayloadAction<{ table: string } & Payload>;

const UNTOUCHED: TableState = { query: '', cursor: {}, ticks: [], unfolded: [] };

const stateOf = (tables: Tables, table: string): TableState => tables[table] ?? UNTOUCHED;

/** Works on the plain state: a draft of 20,000 ticks would cost a proxy for each. */
function changed(draft: Draft<Tables>, table: string, change: (state: TableState) => Partial<TableState>): Tables {
  const tables: Tables = original(draft);
  const state = stateOf(tables, table);
  return { ...tables, [table]: { ...state, ...change(state) } };
}

const selectTickList = (tables: Tables, table: string): readonly Tick[] => stateOf(tables, table).ticks;

const tickedKeys = createSelector([selectTickList], (ticks) => new Set(ticks.map(({ key }) => key)));

export const tablesSlice = createSlice({
  name: 'tables',
  initialState: (): Tables => ({}),
  reducers: {
    viewChanged: (tables, { payload: { table, query } }: Of<{ query: string }>) =>
      changed(tables, table, () => ({ query })),
    addressSeen: (tables, { payload: { table, address } }: Of<{ address: string }>) =>
      changed(tables, table, () => ({ address, query: address })),
    cursorMoved: (tables, { payload: { table, cursor } }: Of<{ cursor: Cursor }>) =>
      changed(tables, table, () => ({ cursor })),
    rowsTicked: (tables, { payload }: Of<{ ticks: readonly Tick[] }>) =>
      changed(tables, payload.table, ({ ticks }) => ({
        ticks: [...new Map([...ticks, ...payload.ticks].map((tick) => [tick.key, tick])).values()],
      })),
    /** Without keys, every tick goes. */
    rowsUnticked: (tables, { payload: { table, keys } }: Of<{ keys?: readonly string[] }>) =>
      changed(tables, table, ({ ticks }) => {
        const gone = new Set(keys);
        return { ticks: keys ? ticks.filter(({ key }) => !gone.has(key)) : [] };
      }),
    /** Those that are still ticked get their present values. */
    tickedRowsRead: (tables, { payload }: Of<{ ticks: readonly Tick[] }>) =>
      changed(tables, payload.table, ({ ticks }) => {
        const read = new Map(payload.ticks.map((tick) => [tick.key, tick]));
        return { ticks: ticks.map((tick) => read.get(tick.key) ?? tick) };
      }),
    rowFoldToggled: (tables, { payload: { table, key } }: Of<{ key: string }>) =>
      changed(tables, table, ({ unfolded }) => ({
        unfolded: unfolded.includes(key) ? unfolded.filter((each) => each !== key) : [...unfolded, key],
      })),
    tableClosed(tables, { payload: { table } }: Of) {
      delete tables[table];
    },
  },
  selectors: {
    /** An address that the table has not seen yet, as after a link or Back, counts for more than the stored view. */
    selectQuery(tables, table: string, address?: string): string {
      const state = stateOf(tables, table);
      return address === undefined || address === state.address ? state.query : address;
    },
    selectCursor: (tables, table: string): Cursor => stateOf(tables, table).cursor,
    selectTicks: selectTickList,
    selectTickedKeys: (tables, table: string): ReadonlySet<string> => tickedKeys(tables, table),
    selectIsTicked: (tables, table: string, key: string): boolean => tickedKeys(tables, table).has(key),
    selectIsUnfolded: (tables, table: string, key: string): boolean => stateOf(tables, table).unfolded.includes(key),
  },
});

export const {
  addressSeen,
  cursorMoved,
  rowFoldToggled,
  rowsTicked,
  rowsUnticked,
  tableClosed,
  tickedRowsRead,
  viewChanged,
} = tablesSlice.actions;

export const { selectCursor, selectIsTicked, selectIsUnfolded, selectQuery, selectTickedKeys, selectTicks } =
  tablesSlice.selectors;
