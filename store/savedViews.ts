import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { isLocalPath } from '@contract/http';
import { isList, isObject } from '@contract/json';
import { readStoredJson, writeStored } from './browser/storage';

const STORAGE_KEY = 'savedViews';

/** A list's filters, sort and columns under a name. It is the page's address, so it can be shared as one. */
export type SavedView = { name: string; pathname: string; search: string };

function isView(value: unknown): value is SavedView {
  if (!isObject(value)) return false;
  const { name, pathname, search } = value;
  return (
    typeof name === 'string' && typeof search === 'string' && typeof pathname === 'string' && isLocalPath(pathname)
  );
}

function load(): SavedView[] {
  const stored = readStoredJson('localStorage', STORAGE_KEY);
  return isList(stored) ? stored.filter(isView) : [];
}

const without = (views: SavedView[], { name, pathname }: SavedView): SavedView[] =>
  views.filter((view) => view.name !== name || view.pathname !== pathname);

export const savedViewsSlice = createSlice({
  name: 'savedViews',
  initialState: load,
  reducers: {
    viewSaved: (views, { payload }: PayloadAction<SavedView>) => [...without(views, payload), payload],
    viewForgotten: (views, { payload }: PayloadAction<SavedView>) => without(views, payload),
  },
});

export const { viewSaved, viewForgotten } = savedViewsSlice.actions;

/** Applies the change to what is stored now, so that another tab's views survive. */
export function storeViewChange(change: PayloadAction<SavedView>): void {
  writeStored('localStorage', STORAGE_KEY, JSON.stringify(savedViewsSlice.reducer(load(), change)));
}
