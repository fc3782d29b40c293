import { posix } from 'node:path';
import { Readable } from 'node:stream';
import type { OperationName } from '@contract/endpoints';
import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import type { Json } from '@contract/api/json';
import type { Context } from '../../../engine/requests/context';
import { forbidden, refusal } from '../../../engine/requests/errors';
import { text } from '../../../engine/fields/scalars';
import { parseBody } from '../../../engine/records/input';
import {
  defineOperation,
  download,
  noContent,
  type Promised,
  type Reply,
  type Route,
} from '../../../engine/requests/route';
import { signedIn } from '../../../engine/requests/rules';
import { type Stored, type Values } from '../../../engine/models/tables';
import { untilStored } from '../../../engine/work/untilStored';
import { defineWrite } from '../../../engine/work/writes';
import { isDiskFull } from '../../../storage/disk';
import { loggedPass, remainingActions } from '../admission';
import { type FileConnection, ownConnection } from './connections';
import { watchDrafts } from './drafts';
import { fileRefusal } from './remoteFolder';

type Operation = Stored<'ftpLogs'>['operate'];

const pathField = text({ max: 4096, verbatim: true });

const pathIn = (source: Json, context: Context): string => parseBody({ path: pathField }, context, source).path;

export const logFileAttempt = defineWrite('logFileAttempt', (context, values: Values<'ftpLogs'>) =>
  context.records('ftpLogs').insert(values),
);

export const logFileSuccess = defineWrite('logFileSuccess', (context, entry: Stored<'ftpLogs'>) =>
  context.records('ftpLogs').set(entry, { is_success: true }),
);

/**
 * Logs the attempt as failed, so that nothing happens unlogged, and then refuses it unless the grant still allows it.
 * Returns what marks the entry as succeeded.
 */
async function begin(
  { pass, session }: FileConnection,
  operate: Operation,
  filename: string,
  context: Context,
): Promise<() => Promise<void>> {
  const home = context.within(pass.asset.org_id);
  const entry = await logFileAttempt(home, { ...loggedPass(pass), session_id: session.record.id, operate, filename });
  const action = operate === 'Download' ? 'download_file' : 'upload_file';
  if ((remainingActions(pass, context) & GRANT_ACTION_FLAGS[action]) === 0)
    throw forbidden(context.t(`files.no.${action}`));
  const markSucceeded = (): Promise<void> => logFileSuccess(home, entry);
  return () =>
    markSucceeded().catch((error: unknown) => {
      if (!isDiskFull(error)) throw error;
      // It has happened on the host, so the caller must not hear that nothing was saved.
      context.services.background.run(() => untilStored(context.services, markSucceeded));
    });
}

/** A transfer that takes longer than the idle time is not idle. */
async function* keepingActive(connection: FileConnection, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    connection.session.touch();
    yield chunk;
  }
}

/** All of the work is the host's, so it is done before the request's own transaction. */
function fileOperation<Name extends OperationName>(
  name: Name,
  work: (connection: FileConnection, context: Context) => Promise<Promised<Name> | Reply | void>,
): Route {
  return defineOperation(name, {
    rule: signedIn,
    thread: 'main',
    async prepare(context) {
      const connection = ownConnection(context);
      if (remainingActions(connection.pass, context) === 0) throw forbidden(context.t('ended.revoked'));
      connection.session.touch();
      return work(connection, context).catch((error: unknown) => {
        throw fileRefusal(error, context.t);
      });
    },
    run: (_, answer) => answer ?? noContent(),
  });
}

const listFiles = fileOperation('listFiles', ({ folder }, context) =>
  folder.list(pathIn(context.request.query, context)),
);

const downloadFile = fileOperation('downloadFile', async (connection, context) => {
  const { folder, session } = connection;
  const path = pathIn(context.request.query, context);
  const succeeded = await begin(connection, 'Download', folder.fullPath(path), context);
  const content = Readable.from(keepingActive(connection, await folder.read(path)), {
    objectMode: false,
    signal: session.ended,
  });
  content.once('end', () => context.services.background.run(succeeded)).on('error', () => undefined);
  return download(posix.basename(path), 'application/octet-stream', content);
});

const uploadFile = fileOperation('uploadFile', async (connection, context) => {
  const { upload, query, headers } = context.request;
  const path = pathIn(query, context);
  if (!upload || headers['content-type'] !== 'application/octet-stream')
    throw refusal(415, 'unsupported_media_type', context.t('error.needsFile'));
  const succeeded = await begin(connection, 'Upload', connection.folder.fullPath(path), context);
  // Destroying the request would close the connection before a refusal is sent.
  const chunks = upload.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
  await connection.folder.write(
    path,
    keepingActive(connection, chunks),
    query.replace === '1',
    watchDrafts(connection.pass),
  );
  await succeeded();
});

const makeFolder = fileOperation('makeFolder', async (connection, context) => {
  const path = pathIn(context.request.body, context);
  const succeeded = await begin(connection, 'Mkdir', connection.folder.fullPath(path), context);
  await connection.folder.makeFolder(path);
  await succeeded();
});

const renameFile = fileOperation('renameFile', async (connection, context) => {
  const { folder } = connection;
  const { path, to } = parseBody({ path: pathField, to: pathField }, context);
  const succeeded = await begin(connection, 'Rename', `${folder.fullPath(path)} => ${folder.fullPath(to)}`, context);
  await folder.rename(path, to);
  await succeeded();
});

const removeFile = fileOperation('removeFile', async (connection, context) => {
  const { folder } = connection;
  const path = pathIn(context.request.body, context);
  const isFolder = await folder.isFolder(path).catch(() => false);
  const succeeded = await begin(connection, isFolder ? 'Rmdir' : 'Delete', folder.fullPath(path), context);
  await folder.remove(path, isFolder);
  await succeeded();
});

export const fileRoutes = [
  listFiles,
  downloadFile,
  { ...uploadFile, takesUpload: true },
  makeFolder,
  renameFile,
  removeFile,
];
