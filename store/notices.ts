import { createSlice, nanoid, type PayloadAction } from '@reduxjs/toolkit';
import type { ApiError } from './apiError';

export interface Notice {
  intent: 'success' | 'error' | 'warning' | 'info';
  text?: string;
  /** Worded when it is shown, under `text` if there is one. */
  error?: ApiError;
  link?: { to: string; text: string };
  /** Takes back what the notice reports. It says itself how that went. */
  undo?: () => void;
}

/** Messages on their way to the toaster. */
export const noticesSlice = createSlice({
  name: 'notices',
  initialState: [] as (Notice & { id: string })[],
  reducers: {
    noticePosted: {
      prepare: (notice: Notice) => ({ payload: { ...notice, id: nanoid() } }),
      reducer: (state, { payload }: PayloadAction<Notice & { id: string }>) => [...state, payload],
    },
    noticeShown: (state, { payload }: PayloadAction<string>) => state.filter(({ id }) => id !== payload),
  },
});

export const { noticePosted, noticeShown } = noticesSlice.actions;
