import {
  combineSlices,
  configureStore,
  createListenerMiddleware,
  type EnhancedStore,
  type Middleware,
  type ThunkAction,
  type ThunkDispatch,
  type UnknownAction,
} from '@reduxjs/toolkit';
import { api, WORDING } from './api';
import type { Connection } from './baseQuery';
import { noticesSlice } from './notices';
import { preferencesChanged, preferencesSlice, savePreferences } from './preferences';
import { savedViewsSlice, storeViewChange, viewForgotten, viewSaved } from './savedViews';
import { refreshViewerQuietly } from './startUp';
import { pageSizeChanged, saveTableConfig, tableChanged, tableConfigSlice } from './tableConfig';
import { tablesSlice } from './tables';
import { viewerSlice } from './viewer';

const reducer = combineSlices(
  api,
  viewerSlice,
  preferencesSlice,
  tableConfigSlice,
  tablesSlice,
  savedViewsSlice,
  noticesSlice,
);

export type AppState = ReturnType<typeof reducer>;
export type AppDispatch = ThunkDispatch<AppState, Connection, UnknownAction>;
export type AppThunk<Result> = ThunkAction<Result, AppState, Connection, UnknownAction>;
export type AppStore = EnhancedStore<AppState> & { dispatch: AppDispatch };

function persistence(): Middleware {
  const { middleware, startListening } = createListenerMiddleware<AppState, AppDispatch>();
  startListening({
    actionCreator: preferencesChanged,
    effect: ({ payload }, { dispatch }) => {
      savePreferences(payload);
      if (!payload.language) return;
      dispatch(api.util.invalidateTags([WORDING]));
      // The server words the profile too, such as the root organisation's name.
      void dispatch(refreshViewerQuietly());
    },
  });
  startListening({
    actionCreator: pageSizeChanged,
    effect: ({ payload }) => saveTableConfig('paginationSize', payload),
  });
  startListening({
    actionCreator: tableChanged,
    effect: ({ payload: { id } }, store) => saveTableConfig(id, store.getState().tableConfig.tables[id]),
  });
  for (const actionCreator of [viewSaved, viewForgotten]) {
    startListening({
      actionCreator,
      effect: (change, store) => storeViewChange(change, store.getState().viewer.current?.profile.id ?? ''),
    });
  }
  return middleware;
}

export function createStore(): AppStore {
  return configureStore({
    reducer,
    // Actions carry passwords, which no browser extension should be handed.
    devTools: process.env.NODE_ENV === 'development',
    middleware: (standard) =>
      standard({
        thunk: { extraArgument: {} satisfies Connection },
        immutableCheck: false,
        serializableCheck: false,
      }).concat(api.middleware, persistence()),
  });
}
