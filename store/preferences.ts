import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { COOKIES } from '@contract/api/http';
import { isObject } from '@contract/api/json';
import type { Language } from '@contract/text/language';
import { readCookie, writeCookie } from './browser/cookies';
import { announceLanguage, readLanguage } from './browser/language';
import { readStored, readStoredJson, writeStored } from './browser/storage';

export const THEMES = ['system', 'light', 'dark'] as const;
export type ThemeChoice = (typeof THEMES)[number];

/** From the keys that a command declares to those that the user chose instead. */
export type KeyBindings = Readonly<Record<string, string>>;

export interface Preferences {
  language: Language;
  theme: ThemeChoice;
  isSidebarOpen: boolean;
  /** Off for people whose speech input or tremor would set them off by accident. */
  singleKeyShortcuts: boolean;
  keyBindings: KeyBindings;
  /** Times are shown and typed in UTC, not in the browser's zone. */
  isUtc: boolean;
}

function readBindings(): KeyBindings {
  const stored = readStoredJson('localStorage', 'keyBindings');
  const entries = Object.entries(isObject(stored) ? stored : {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1] !== ''),
  );
}

function load(): Preferences {
  return {
    language: readLanguage(),
    theme: THEMES.find((theme) => theme === readStored('localStorage', 'theme')) ?? 'system',
    isSidebarOpen: readCookie('sidebarStatus') !== '0',
    singleKeyShortcuts: readStored('localStorage', 'singleKeyShortcuts') !== '0',
    keyBindings: readBindings(),
    isUtc: readStored('localStorage', 'timeZone') === 'UTC',
  };
}

export function savePreferences(changes: Partial<Preferences>): void {
  const { language, theme, isSidebarOpen, singleKeyShortcuts, keyBindings, isUtc } = changes;
  if (keyBindings) writeStored('localStorage', 'keyBindings', JSON.stringify(keyBindings));
  if (isUtc !== undefined) writeStored('localStorage', 'timeZone', isUtc ? 'UTC' : undefined);
  if (language) {
    writeStored('localStorage', 'lang', language);
    announceLanguage(language);
  }
  if (theme) {
    writeStored('localStorage', 'theme', theme);
    // For the login page, which the server renders.
    writeCookie(COOKIES.theme, theme, 365);
  }
  if (isSidebarOpen !== undefined) writeCookie('sidebarStatus', isSidebarOpen ? '1' : '0');
  if (singleKeyShortcuts !== undefined)
    writeStored('localStorage', 'singleKeyShortcuts', singleKeyShortcuts ? '1' : '0');
}

export const preferencesSlice = createSlice({
  name: 'preferences',
  initialState: load,
  reducers: {
    preferencesChanged: (state, { payload }: PayloadAction<Partial<Preferences>>) => ({ ...state, ...payload }),
  },
});

export const { preferencesChanged } = preferencesSlice.actions;
