import { posix } from 'node:path';
import { text } from 'node:stream/consumers';
import { HostFailure, within } from '../../../hosts/failure';
import { quoted } from '../../../hosts/quoting';
import type { Job } from '../hostEnd';

const PROBE_SECONDS = 5;

/** What the log needs to give a file its whole path, which neither scp nor rsync sends. */
export interface Place {
  path: string;
  isFolder: boolean;
  /** The account's, where the host had to be asked. */
  home?: string;
}

const fromHome = (path: string): string => path.replace(/^~(?:\/+|$)/, '') || '.';

/** `asksKind` is for a path that may be a folder to copy into, or the file's new name. */
export async function placesOf(job: Job, paths: readonly string[], asksKind: boolean): Promise<Place[]> {
  const [first = '.'] = paths.map(fromHome);
  const isSurelyFolder = /(?:^|\/)\.{0,2}$/.test(first);
  const isPlain = paths.every((path) => path.startsWith('/')) && (!asksKind || isSurelyFolder);
  const [, home = '', kind] = (isPlain ? null : /^at (\/.*)\n(folder)?/m.exec(await probe(job, first))) ?? [];
  return paths
    .map(fromHome)
    .map((path) => ({
      path: /^[/~]/.test(path) ? posix.normalize(path) : posix.join(home, path),
      isFolder: isSurelyFolder || kind !== undefined,
      home: home || undefined,
    }));
}

/** A host that will not say leaves the paths as they were given. */
async function probe({ stay, user }: Job, path: string): Promise<string> {
  const command = `exec /bin/sh -c ${quoted('echo "at $PWD"; test -d "$1" && echo folder')} sh ${quoted(path)}`;
  const ask = async (): Promise<string> => {
    const { channel } = await stay.links.start('files', (link) => link.start({ command }));
    channel.end().stderr.resume();
    return text(channel);
  };
  const tooSlow = (): Error => new HostFailure(stay.pass.context.t, 'slow', { seconds: PROBE_SECONDS });
  return within(ask(), user.stopped, PROBE_SECONDS, tooSlow).catch((error: unknown) => {
    if (error instanceof HostFailure) return '';
    throw error;
  });
}
