import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { Organisation, Profile } from '@contract/identity/identity';
import type { PublicSettings } from '@contract/settings/publicSettings';
import type { ServerZone } from '@contract/time/zones';

/** Who is looking, from where, and as what. */
export interface Viewer {
  settings: PublicSettings;
  /** The server's. Absent where it is not known. */
  zone?: ServerZone;
  profile: Profile;
  /** Those that the viewer administers or audits. */
  organisations: Organisation[];
  /** Absent for somebody who administers none. */
  organisation?: Organisation;
  /** The bits of the current role. It picks a view and grants nothing: the server checks for itself. */
  role: number;
}

export interface ViewerState {
  current?: Viewer;
  /** `expired` asks before it leaves for the login page; `missing` leaves at once. */
  signIn: 'valid' | 'expired' | 'missing';
  /** The message of a save that has worked, until it is known whether the sign-in has survived it. */
  justSaved?: string;
}

export const viewerSlice = createSlice({
  name: 'viewer',
  initialState: (): ViewerState => ({ signIn: 'valid' }),
  reducers: {
    viewerLoaded(state, { payload }: PayloadAction<Viewer>) {
      state.current = payload;
    },
    justSavedChanged(state, { payload }: PayloadAction<string | undefined>) {
      state.justSaved = payload;
    },
    signInChanged(state, { payload }: PayloadAction<ViewerState['signIn']>) {
      if (state.signIn !== 'missing') state.signIn = payload;
    },
  },
});

export const { viewerLoaded, justSavedChanged, signInChanged } = viewerSlice.actions;
