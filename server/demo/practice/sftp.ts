import { posix } from 'node:path';
import ssh2, { type Attributes, type SFTPWrapper } from 'ssh2';
import { type Entry, FileFailure, type FileTree, HOME } from './fileTree';

const { STATUS_CODE: STATUS, OPEN_MODE } = ssh2.utils.sftp;

function attributesOf({ content, modified }: Entry): Attributes {
  const time = Math.floor(modified / 1000);
  return {
    mode: content ? 0o100644 : 0o40755,
    uid: 1000,
    gid: 1000,
    size: content?.length ?? 0,
    atime: time,
    mtime: time,
  };
}

/** Answers SFTP requests from a file tree. */
export function serveSftp(sftp: SFTPWrapper, files: FileTree): void {
  const handles = new Map<string, { path: string; isListed?: boolean }>();
  let opened = 0;
  const resolve = (path: string): string => posix.resolve(HOME, path);
  const behind = (handle: Buffer): { path: string; isListed?: boolean } =>
    handles.get(handle.toString()) ?? { path: '' };
  const open = (id: number, path: string): void => {
    files.get(path);
    handles.set(String((opened += 1)), { path });
    sftp.handle(id, Buffer.from(String(opened)));
  };
  /** A handler that sends no answer of its own returns the status. */
  const on = <Given extends unknown[]>(request: string, handle: (id: number, ...given: Given) => number | void): void =>
    void sftp.on(request, (id: number, ...given: Given) => {
      try {
        const status = handle(id, ...given);
        if (typeof status === 'number') sftp.status(id, status);
      } catch (error) {
        const isMissing = error instanceof FileFailure && error.message.startsWith('No such');
        sftp.status(id, isMissing ? STATUS.NO_SUCH_FILE : STATUS.FAILURE, (error as Error).message);
      }
    });
  const change = <Given extends unknown[]>(request: string, work: (...given: Given) => unknown): void =>
    on(request, (_, ...given: Given) => {
      work(...given);
      return STATUS.OK;
    });

  on('REALPATH', (id, path: string) =>
    sftp.name(id, [{ filename: resolve(path), longname: '', attrs: attributesOf(files.get(resolve(path))) }]),
  );
  for (const request of ['STAT', 'LSTAT'])
    on(request, (id, path: string) => sftp.attrs(id, attributesOf(files.get(resolve(path)))));
  on('OPENDIR', (id, path: string) => open(id, resolve(path)));
  on('READDIR', (id, handle: Buffer) => {
    const folder = behind(handle);
    const entries = folder.isListed ? [] : files.list(folder.path);
    folder.isListed = true;
    const names = entries.map(([filename, entry]) => ({ filename, longname: filename, attrs: attributesOf(entry) }));
    return names.length === 0 ? STATUS.EOF : sftp.name(id, names);
  });
  on('OPEN', (id, path: string, flags: number) => {
    if (flags & OPEN_MODE.WRITE) files.write(resolve(path), Buffer.alloc(0));
    open(id, resolve(path));
  });
  on('READ', (id, handle: Buffer, offset: number, length: number) => {
    const part = files.read(behind(handle).path).subarray(offset, offset + length);
    return part.length === 0 ? STATUS.EOF : sftp.data(id, part);
  });
  change('WRITE', (handle: Buffer, offset: number, data: Buffer) => {
    const { path } = behind(handle);
    const old = files.read(path);
    files.write(path, Buffer.concat([old.subarray(0, offset), data, old.subarray(offset + data.length)]));
  });
  change('CLOSE', (handle: Buffer) => handles.delete(handle.toString()));
  change('MKDIR', (path: string) => files.makeFolder(resolve(path)));
  change('RENAME', (from: string, to: string) => files.rename(resolve(from), resolve(to)));
  for (const request of ['REMOVE', 'RMDIR']) change(request, (path: string) => files.remove(resolve(path)));
}
