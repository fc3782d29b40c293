import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';

/** Read its content before asking for the next. A link, or anything else that is no plain file, has none. */
export interface FoundFile {
  name: string;
  content?: AsyncIterable<Uint8Array>;
}

function* inFolder(folder: string, path = ''): Generator<FoundFile> {
  for (const entry of readdirSync(join(folder, path), { withFileTypes: true })) {
    const name = path + entry.name;
    if (entry.isDirectory()) yield* inFolder(folder, `${name}/`);
    else yield { name, content: entry.isFile() ? createReadStream(join(folder, name)) : undefined };
  }
}

const DAMAGED = 'the file is damaged or cut short, or is no audit pack';

async function* bytesOf(entry: AsyncIterable<unknown>): AsyncGenerator<Uint8Array> {
  try {
    yield* entry as AsyncIterable<Uint8Array>;
  } catch {
    throw new Error(DAMAGED);
  }
}

async function* inArchive(file: string): AsyncGenerator<FoundFile> {
  const isCompressed = (await buffer(createReadStream(file, { end: 1 }))).toString('hex') === '1f8b';
  const archive = extract();
  // A failure ends the archive, and so reaches the loop.
  pipeline([createReadStream(file), ...(isCompressed ? [createGunzip()] : []), archive], () => undefined);
  try {
    for await (const entry of archive) {
      const { name, type } = entry.header;
      const content = type === 'file' ? bytesOf(entry) : undefined;
      if (type !== 'directory') yield { name: posix.normalize(name), content };
      entry.resume();
    }
  } catch {
    throw new Error(DAMAGED);
  }
}

/** Of a pack as it was downloaded, packed again, or unpacked into a folder. Nothing is written anywhere. */
export function filesOf(pack: string): AsyncIterable<FoundFile> | Iterable<FoundFile> {
  const found = statSync(pack, { throwIfNoEntry: false });
  if (!found) throw new Error('there is no such file or folder');
  return found.isDirectory() ? inFolder(pack) : inArchive(pack);
}
