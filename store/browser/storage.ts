type Area = 'localStorage' | 'sessionStorage';

/** Storage can be blocked or full. What it would not take is kept here, for as long as the page lives. */
const unsaved = new Map<string, string | undefined>();
const watchers = new Set<() => void>();
let hasFailed = false;

export const hasStorageFailed = (): boolean => hasFailed;

export function watchStorageFailure(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

export function readStored(area: Area, key: string): string | undefined {
  if (unsaved.has(`${area} ${key}`)) return unsaved.get(`${area} ${key}`);
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(area: Area, key: string, value: string | undefined): void {
  try {
    if (value === undefined) window[area].removeItem(key);
    else window[area].setItem(key, value);
    unsaved.delete(`${area} ${key}`);
  } catch {
    unsaved.set(`${area} ${key}`, value);
    hasFailed = true;
    // A write may come in the middle of a render or a reducer.
    for (const watcher of watchers) queueMicrotask(watcher);
  }
}

/** Undefined for a missing or broken value. */
export function readStoredJson(area: Area, key: string): unknown {
  try {
    return JSON.parse(readStored(area, key) ?? '');
  } catch {
    return undefined;
  }
}

export function storedKeys(area: Area): string[] {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}
