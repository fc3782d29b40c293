import { DateTime } from 'luxon';
import { formatWireTime } from '@contract/time/datetime';
import type { Format } from '@spreadsheets/limits';
import { CONTENT_TYPES, fileName } from '@spreadsheets/writing';
import { saveBlob } from '../ui/saveBlob';

export const userZone = (): string => DateTime.local().zoneName;

export const stampedName = (subject: string, format: Format): string =>
  fileName(subject, formatWireTime(Date.now(), userZone()), format);

export function saveFile(subject: string, format: Format, parts: readonly (Uint8Array | Blob)[]): void {
  saveBlob(stampedName(subject, format), new Blob([...parts] as BlobPart[], { type: CONTENT_TYPES[format] }));
}
