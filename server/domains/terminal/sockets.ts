import { isObject, type Json, valueText } from '@contract/api/json';
import type { TerminalSize } from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';
import { parseFields } from '../../engine/records/input';

import { defineSocket } from '../../engine/requests/route';
import { auditor, signedIn } from '../../engine/requests/rules';
import { HostFailure } from '../hosts/failure';
import { checkGrant, loggedPass, sendFrame, serveAdmitted, SIZE_FIELDS } from './admission';
import { LiveSession, liveSessions } from './liveSession';
import { addSession, logViewing } from './sessionRecords';
import { openShell } from './shell';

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
      const shell = await openShell(pass, size, signal).catch(async (error: unknown) => {
        const failed = { is_success: false, is_finished: true, end_reason: 'failed' } as const;
        if (error instanceof HostFailure)
          await addSession(pass.context, { ...loggedPass(pass), ...failed, date_end: context.services.clock() });
        throw error;
      });
      const session = await LiveSession.open(pass, connection, shell, size);
      connection.onMessage((frame) => {
        if (!isObject(frame)) return undefined;
        if (frame.type === 'resize') session.resize(sizeIn(frame, context));
        if (frame.type === 'drawn' && typeof frame.length === 'number') session.noteDrawn(frame.length);
        return frame.type === 'input' ? session.type(valueText(frame.data)) : undefined;
      });
      return session.run(signal);
    }),
});

/** It listens to nothing that the watcher sends. */
export const watchSocket = defineSocket('watchSocket', {
  rule: auditor,
  check: (context) => context.records('sessions').get(context.parameter('id')),
  async open(connection, context) {
    const record = context.records('sessions').get(context.parameter('id'));
    const sessions = liveSessions(context.services);
    if (sessions.has(record.id)) await logViewing(context, record);
    const session = sessions.get(record.id);
    if (session) {
      if (!connection.closed.aborted) session.addWatcher(connection);
      return;
    }
    sendFrame(connection, { type: 'ended', message: context.t('ended.already') });
    connection.close();
  },
});
