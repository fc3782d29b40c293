import { nanoid } from '@reduxjs/toolkit';
import { readStored, writeStored } from '@store/browser/storage';
import { IDS_PER_CALL } from '@store/resourceRequests';

/** The filter that a pasted column becomes. */
export const PASTED_KEY = 'ids';

const KEPT = '~';

/** Holds a list of ids in this tab as well, in case its storage is blocked. */
const kept = new Map<string, string>();

/** What stands in the page's address: the ids, or a key to them where they are too many for one. */
export function packIds(ids: readonly string[]): string {
  if (ids.length <= IDS_PER_CALL) return ids.join(',');
  const key = KEPT + nanoid(8);
  kept.set(key, ids.join(','));
  writeStored('sessionStorage', `pastedIds${key}`, ids.join(','));
  return key;
}

/** Undefined for a key from another tab. */
export function unpackIds(packed: string): string | undefined {
  return packed.startsWith(KEPT) ? (kept.get(packed) ?? readStored('sessionStorage', `pastedIds${packed}`)) : packed;
}
