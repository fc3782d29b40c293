import { randomUUID } from 'node:crypto';
import type { Context, Services } from '../../../engine/requests/context';
import { forbidden, refusal } from '../../../engine/requests/errors';
import { type Connection, defineSocket } from '../../../engine/requests/route';
import { signedIn } from '../../../engine/requests/rules';
import { defineWrite } from '../../../engine/work/writes';
import { checkGrant, explain, lapseOf, type Pass, REVIEW_INTERVAL, sendFrame, serveAdmitted } from '../admission';
import { noteUse } from '../../sessions/lastUses';
import { removeLeftovers } from './drafts';
import { openSftp } from './openSftp';
import { fileRefusal, RemoteFolder } from './remoteFolder';

/** An SFTP connection. It lasts as long as the socket that opened it, and the files travel over plain requests. */
export interface FileConnection {
  pass: Pass;
  folder: RemoteFolder;
  closed: AbortSignal;
  lastActive: number;
}

const open = new WeakMap<Services, Map<string, FileConnection>>();

function fileConnections(services: Services): Map<string, FileConnection> {
  const connections = open.get(services) ?? new Map<string, FileConnection>();
  open.set(services, connections);
  return connections;
}

/** The connection in the path. Somebody else's is as absent as one that has closed. */
export function ownConnection(context: Context): FileConnection {
  const connection = fileConnections(context.services).get(context.parameter('connection'));
  if (connection?.pass.context.caller.id !== context.caller.id)
    throw refusal(404, 'connection_closed', context.t('files.closed'));
  return connection;
}

export const noteFileConnection = defineWrite('noteFileConnection', (context, assetId: string) =>
  noteUse(context, context.caller.id, assetId),
);

/** Resolves, once the connection is over, with the reason. */
async function serveFiles(socket: Connection, pass: Pass, closed: AbortSignal): Promise<string> {
  const { context, asset, systemUser } = pass;
  const { services, t } = context;
  const sftp = await openSftp(pass, closed);
  const folder = new RemoteFolder(sftp, t, closed);
  await folder.enter(systemUser.sftp_root).catch((error: unknown) => {
    throw forbidden(t('files.noRoot', { root: systemUser.sftp_root, cause: explain(fileRefusal(error, t)) }));
  });
  await removeLeftovers(pass, folder);
  await noteFileConnection(context, asset.id);
  const id = randomUUID();
  let timer: NodeJS.Timeout | undefined;
  const reason = await new Promise<'closed' | 'idle' | 'revoked'>((resolve) => {
    const review = (): void => {
      const lapse = lapseOf(pass, connection.lastActive);
      if (lapse) resolve(lapse);
    };
    const connection = { pass, folder, closed, lastActive: services.clock() };
    timer = setInterval(() => services.background.run(review), REVIEW_INTERVAL);
    fileConnections(services).set(id, connection);
    sftp.once('close', () => resolve('closed'));
    closed.addEventListener('abort', () => resolve('closed'));
    if (closed.aborted) resolve('closed');
    sendFrame(socket, { type: 'ready', id, root: folder.root });
  });
  clearInterval(timer);
  fileConnections(services).delete(id);
  return t(`ended.${reason}`);
}

export const filesSocket = defineSocket('filesSocket', {
  rule: signedIn,
  check: checkGrant,
  open: (socket, context) => serveAdmitted(socket, context, (pass, _, closed) => serveFiles(socket, pass, closed)),
});
