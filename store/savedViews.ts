import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { isLocalPath } from '@contract/api/http';
import type { Profile } from '@contract/identity/identity';
import { isList, isObject } from '@contract/api/json';
import { readStoredJson, writeStored } from './browser/storage';

const STORAGE_KEY = 'savedViews';

/** A list's filters, sort and columns under a name. It is the page's address, so it can be shared as one. */
export type SavedView = { name: string; pathname: string; search: string };

/** `owners` are user ids, or the usernames of people who have not signed in since the view was given owners. */
type StoredView = SavedView & { owners?: string[] };

function isView(value: unknown): value is StoredView {
  if (!isObject(value)) return false;
  const { name, pathname, search, owners = [] } = value;
  return (
    typeof name === 'string' &&
    typeof search === 'string' &&
    typeof pathname === 'string' &&
    isLocalPath(pathname) &&
    isList(owners)
  );
}

function readAll(): StoredView[] {
  const stored = readStoredJson('localStorage', STORAGE_KEY);
  return isList(stored) ? stored.filter(isView) : [];
}

const writeAll = (views: readonly StoredView[]): void =>
  writeStored('localStorage', STORAGE_KEY, JSON.stringify(views));

/**
 * The views of whoever has signed in. One that was stored without owners goes to `earlierUsers`, who had used this
 * browser until then and so have all seen it. It is not lost, and reaches nobody new.
 */
export function claimViews({ id, username }: Profile, earlierUsers: readonly string[]): SavedView[] {
  const heirs = earlierUsers.length > 0 ? earlierUsers : [username];
  const views = readAll().map((view) => ({
    ...view,
    owners: (view.owners ?? heirs).map((owner) => (owner === username ? id : owner)),
  }));
  if (views.length > 0) writeAll(views);
  return views
    .filter(({ owners }) => owners.includes(id))
    .map(({ name, pathname, search }) => ({ name, pathname, search }));
}

const isSame = (left: SavedView, right: SavedView): boolean =>
  left.name === right.name && left.pathname === right.pathname;

const without = (views: SavedView[], unwanted: SavedView): SavedView[] =>
  views.filter((view) => !isSame(view, unwanted));

/** The viewer's own. */
export const savedViewsSlice = createSlice({
  name: 'savedViews',
  initialState: [] as SavedView[],
  reducers: {
    viewsLoaded: (_views, { payload }: PayloadAction<SavedView[]>) => payload,
    viewSaved: (views, { payload }: PayloadAction<SavedView>) => [...without(views, payload), payload],
    viewForgotten: (views, { payload }: PayloadAction<SavedView>) => without(views, payload),
  },
});

export const { viewsLoaded, viewSaved, viewForgotten } = savedViewsSlice.actions;

/** Applies the change to what is stored now, so that another tab's views survive, and other people's. */
export function storeViewChange({ type, payload }: PayloadAction<SavedView>, owner: string): void {
  const others = readAll()
    .map((view) => (isSame(view, payload) ? { ...view, owners: view.owners?.filter((each) => each !== owner) } : view))
    .filter(({ owners }) => owners?.length !== 0);
  writeAll(type === viewSaved.type ? [...others, { ...payload, owners: [owner] }] : others);
}
