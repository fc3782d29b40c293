import { type Unzipped, unzipSync, ZipPassThrough } from 'fflate';
import { MEGABYTE, MOST_ROWS, UNPACKED_MEGABYTES } from '../limits';
import { FileProblem } from '../problems';
import { TOP_ROWS } from './table';

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;

/** The checksums that an archive states for its parts. Neither library looks at them. */
function checksums(archive: Uint8Array): Set<number> {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.byteLength);
  let end = archive.length - 22;
  while (view.getUint32(end, true) !== END_OF_DIRECTORY) end -= 1;
  let at = view.getUint32(end + 16, true);
  // The 64-bit form keeps the directory's place in a record of its own, which the locator before the end points to.
  if (at === 0xffffffff) at = view.getUint32(view.getUint32(end - 12, true) + 48, true);
  const found = new Set<number>();
  while (view.getUint32(at, true) === DIRECTORY_ENTRY) {
    found.add(view.getUint32(at + 16, true));
    at += 46 + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  return found;
}

function checksumOf(part: Uint8Array): number {
  const file = new ZipPassThrough('');
  file.ondata = () => undefined;
  file.push(part, true);
  return file.crc >>> 0;
}

/** Counting takes a moment, where parsing that many rows takes many seconds. */
function hasTooManyRows(sheet: Uint8Array): boolean {
  const xml = new TextDecoder().decode(sheet);
  const value = /<\/(?:v|is)>/g;
  let count = 0;
  while (count <= MOST_ROWS + TOP_ROWS && value.test(xml)) {
    count += 1;
    value.lastIndex = xml.indexOf('</row>', value.lastIndex) + 1 || xml.length;
  }
  return count > MOST_ROWS + TOP_ROWS;
}

/**
 * The workbook's XML, checked. A part is unpacked to its stated size and no further, so one that lies about its size
 * fails its checksum and never fills the memory.
 */
export function checkedParts(bytes: Uint8Array, megabytes = UNPACKED_MEGABYTES): Unzipped {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      total += Math.max(size, originalSize);
      if (total > megabytes * MEGABYTE) throw new FileProblem('unpacked', { max: megabytes });
      return /\.(xml|rels|vml)$/i.test(name);
    },
  });
  if (!Object.keys(parts).some((name) => name.toLowerCase() === 'xl/workbook.xml')) throw new FileProblem('type');
  if (Object.entries(parts).some(([name, part]) => name.startsWith('xl/worksheets/') && hasTooManyRows(part)))
    throw new FileProblem('rows', { max: MOST_ROWS });
  const stated = checksums(bytes);
  if (Object.values(parts).some((part) => !stated.has(checksumOf(part)))) throw new FileProblem('damaged');
  return parts;
}
