import { isObject, type Json, valueText } from '@contract/api/json';
import type { TerminalSize } from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';
import { parseFields } from '../../engine/records/input';

import { defineSocket } from '../../engine/requests/route';
import { auditor, signedIn } from '../../engine/requests/rules';
import { checkGrant, SIZE_FIELDS } from './admission';
import { serveAdmitted } from './admittedSockets';
import { sendFrame } from './audience';
import { HostLink } from './hostLink';
import { LiveSession, type Viewer } from './liveSession';
import { notingFailure, openSessions } from './openSession';
import { logViewing } from './sessionRecords';

function sizeIn(frame: Json, context: Context): TerminalSize {
  const { columns = 80, rows = 24 } = parseFields(SIZE_FIELDS, frame, context);
  return { columns, rows };
}

export const shellSocket = defineSocket('shellSocket', {
  rule: signedIn,
  check: checkGrant,
  open: (connection, context) =>
    serveAdmitted(connection, context, async (pass, start, signal) => {
      const size = sizeIn(start, context);
      const link = await HostLink.open(pass, 'shell', signal);
      const shell = await notingFailure(pass, 'shell', link.start({ pty: { term: 'xterm-256color', ...size } }));
      let undrawn = 0;
      const viewer: Viewer = {
        show(data) {
          undrawn += data.length;
          sendFrame(connection, { type: 'output', data });
        },
        get backlog() {
          return Math.max(undrawn, connection.backlog);
        },
      };
      const session = new LiveSession(await link.openSession('shell', signal, size), shell, viewer, size);
      connection.onMessage((frame) => {
        if (!isObject(frame)) return undefined;
        if (frame.type === 'resize') session.resize(sizeIn(frame, context));
        if (frame.type === 'drawn' && typeof frame.length === 'number') undrawn = Math.max(0, undrawn - frame.length);
        return frame.type === 'input' ? session.type(valueText(frame.data)) : undefined;
      });
      sendFrame(connection, { type: 'ready', id: session.record.id });
      return (await session.run()).message;
    }),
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
