import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { extract, pack } from 'tar-stream';

export type Files = Record<string, Buffer | string>;

/** A pack's files as text, by their names within its folder. */
export async function unpack(bytes: Buffer) {
  const archive = extract();
  archive.end(gunzipSync(bytes));
  const files: Record<string, string> = {};
  for await (const entry of archive) files[entry.header.name.replace(/^[^/]+\//, '')] = String(await buffer(entry));
  return files;
}

const newFolder = () => mkdtempSync(join(tmpdir(), 'gatehouse-'));

export function asFile(bytes: Buffer) {
  const file = join(newFolder(), 'pack.tar.gz');
  writeFileSync(file, bytes);
  return file;
}

export function asFolder(files: Files) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** As `tar czf` would make it. `further` are whole entries, which come last. */
export async function asArchive(files: Files, further: [header: any, content?: string][] = []) {
  const archive = pack();
  archive.entry({ name: './pack/', type: 'directory' });
  for (const [name, content] of Object.entries(files)) archive.entry({ name: `./pack/${name}` }, content);
  for (const [header, content] of further) archive.entry(header, content);
  archive.finalize();
  return asFile(gzipSync(await buffer(archive)));
}
