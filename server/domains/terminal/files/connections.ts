import type { Context, Services } from '../../../engine/requests/context';
import { forbidden, refusal } from '../../../engine/requests/errors';
import { type Connection, defineSocket } from '../../../engine/requests/route';
import { signedIn } from '../../../engine/requests/rules';
import { checkGrant, explain, type Pass } from '../admission';
import { serveAdmitted } from '../admittedSockets';
import { sendFrame } from '../audience';
import { endingFor, whenAborted } from '../ending';
import { HostLink } from '../hostLink';
import { notingFailure, type OpenSession } from '../openSession';
import { removeLeftovers } from './drafts';
import { openSftp } from './openSftp';
import { fileRefusal, RemoteFolder } from './remoteFolder';

/** An SFTP connection. It lasts as long as the socket that opened it, and the files travel over plain requests. */
export interface FileConnection {
  pass: Pass;
  folder: RemoteFolder;
  session: OpenSession;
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

/** Resolves, once the connection is over, with the reason. */
async function serveFiles(socket: Connection, pass: Pass, signal: AbortSignal): Promise<string> {
  const { context, systemUser } = pass;
  const { services, t } = context;
  const link = await HostLink.open(pass, 'files', signal);
  const sftp = await notingFailure(pass, 'files', openSftp(link.client, pass, link.closed));
  const folder = new RemoteFolder(sftp, t, link.closed);
  await folder.enter(systemUser.sftp_root).catch((error: unknown) => {
    throw forbidden(t('files.noRoot', { root: systemUser.sftp_root, cause: explain(fileRefusal(error, t)) }));
  });
  await removeLeftovers(pass, folder);
  const lost = new AbortController();
  sftp.once('close', () => lost.abort(endingFor(context, 'closed')));
  const session = await link.openSession('files', lost.signal);
  const { id } = session.record;
  fileConnections(services).set(id, { pass, folder, session });
  sendFrame(socket, { type: 'ready', id, root: folder.root });
  await whenAborted(session.ended);
  fileConnections(services).delete(id);
  return (await session.finished).message;
}

export const filesSocket = defineSocket('filesSocket', {
  rule: signedIn,
  check: checkGrant,
  open: (socket, context) => serveAdmitted(socket, context, ({ pass, signal }) => serveFiles(socket, pass, signal)),
});
