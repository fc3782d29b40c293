import { integer } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import { defineSocket } from '../../engine/requests/route';
import { auditor, signedIn } from '../../engine/requests/rules';
import { checkGrant } from './admission';
import { firstFrame, serveAdmitted } from './admittedSockets';
import { sendFrame } from './audience';
import { whenAborted } from './ending';
import { HostLink } from './hostLink';
import { notingFailure, openSessions } from './openSession';
import { logViewing } from './sessionRecords';
import { ownShell, sizeIn, WebShell } from './webShell';

const RESUME_FIELDS = { received: integer({ min: 0 }) };

export const shellSocket = defineSocket('shellSocket', {
  rule: signedIn,
  check: checkGrant,
  open: (connection, context) =>
    serveAdmitted(connection, context, async ({ pass, start, signal, outlastSocket }) => {
      const size = sizeIn(start, context);
      const link = await HostLink.open(pass, 'shell', signal);
      const host = await notingFailure(pass, 'shell', link.start({ pty: { term: 'xterm-256color', ...size } }));
      const session = await link.openSession('shell', signal, size);
      outlastSocket();
      return new WebShell(session, host, size).run(connection);
    }),
});

export const resumeSocket = defineSocket('resumeSocket', {
  rule: signedIn,
  async open(connection, context) {
    const frame = await firstFrame(
      connection,
      AbortSignal.any([connection.closed, context.services.background.signal]),
    );
    if (frame === undefined) return;
    const { received = 0 } = parseFields(RESUME_FIELDS, frame, context);
    const shell = ownShell(context, context.parameter('id'));
    let message = context.t('ended.already');
    if (shell) {
      const { session } = shell;
      session.guarded(() => session.review());
      // Whoever has lost their access, or was cut off, is shown no more.
      if (!session.ended.aborted || (await session.finished).reason === 'closed') shell.attach(connection, received);
      await whenAborted(AbortSignal.any([session.ended, connection.closed]));
      if (connection.closed.aborted) return;
      ({ message } = await session.finished);
    }
    sendFrame(connection, { type: 'ended', message });
    connection.close();
  },
});

/** It listens to nothing that the watcher sends. */
export const watchSocket = defineSocket('watchSocket', {
  rule: auditor,
  check: (context) => context.records('sessions').get(context.parameter('id')),
  async open(connection, context) {
    const record = context.records('sessions').get(context.parameter('id'));
    const sessions = openSessions(context.services);
    if (sessions.has(record.id)) await logViewing(context, record);
    const session = sessions.get(record.id);
    if (session) {
      if (!connection.closed.aborted) session.audience.add(connection);
      return;
    }
    sendFrame(connection, { type: 'ended', message: context.t('ended.already') });
    connection.close();
  },
});
