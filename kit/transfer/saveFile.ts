import { DateTime } from 'luxon';
import { formatWireTime } from '@contract/time/datetime';
import type { Format } from '@spreadsheets/limits';
import { CONTENT_TYPES, fileName } from '@spreadsheets/writing';

/** The browser needs the address until it has begun to write the file. */
const RELEASE_DELAY = 60_000;

export const userZone = (): string => DateTime.local().zoneName;

export const stampedName = (subject: string, format: Format): string =>
  fileName(subject, formatWireTime(Date.now(), userZone()), format);

export function saveFile(subject: string, format: Format, parts: readonly (Uint8Array | Blob)[]): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([...parts] as BlobPart[], { type: CONTENT_TYPES[format] }));
  link.download = stampedName(subject, format);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_DELAY);
}
