import { workbookWriter } from '@spreadsheets/writing/workbook';
import { NativeZipPart } from '../server/domains/transfer/NativeZipPart';

const TITLES = ['hostname', 'ip', 'platform', 'protocols', 'comment', 'number', 'public_ip', 'is_active'];

/** Each row takes about 600 bytes once it is unpacked. */
export function workbookOfAssets(count: number): Buffer {
  const headings = TITLES.map((title) => ({ title, isText: true }));
  const writer = workbookWriter(headings, (name) => new NativeZipPart(name));
  const parts: Uint8Array[] = [];
  for (let index = 0; index < count; index += 1000) {
    const rows = Array.from({ length: 1000 }, (_, row) => [
      `host-${index + row}`,
      '192.0.2.1',
      'Linux',
      'ssh/22',
      'a host',
      '1',
      '192.0.2.2',
      'yes',
    ]);
    parts.push(...writer.add(rows));
  }
  return Buffer.concat([...parts, ...writer.finish()]);
}
