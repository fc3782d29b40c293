import { isObject, type Json, textOf } from '@contract/api/json';
import type { TerminalSize } from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';
import { parseFields } from '../../engine/records/input';

import { defineSocket } from '../../engine/requests/route';
import { auditor, signedIn } from '../../engine/requests/rules';
import { HostFailure } from '../hosts/failure';
import { logOnSession } from '../sessions/sessions';
import { checkGrant, sendFrame, serveAdmitted, SIZE_FIELDS } from './admission';
import { addSession, LiveSession, liveSessions } from './liveSession';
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
      const shell = await openShell(pass, size, signal).catch((error: unknown) => {
        const failed = { is_success: false, is_finished: true, end_reason: 'failed' } as const;
        if (error instanceof HostFailure) addSession(pass, { ...failed, date_end: context.services.clock() });
        throw error;
      });
      const session = new LiveSession(pass, connection, shell, size);
      connection.onMessage((frame) => {
        if (!isObject(frame)) return undefined;
        if (frame.type === 'resize') session.resize(sizeIn(frame, context));
        if (frame.type === 'drawn' && typeof frame.length === 'number') session.noteDrawn(frame.length);
        return frame.type === 'input' ? session.type(textOf(frame.data)) : undefined;
      });
      return session.run(signal);
    }),
});

/** It listens to nothing that the watcher sends. */
export const watchSocket = defineSocket('watchSocket', {
  rule: auditor,
  check: (context) => context.records('sessions').get(context.parameter('id')),
  open(connection, context) {
    const record = context.records('sessions').get(context.parameter('id'));
    const session = liveSessions(context.services).get(record.id);
    if (!session) {
      sendFrame(connection, { type: 'ended', message: context.t('ended.already') });
      return connection.close();
    }
    context.transaction((now) => logOnSession(now, 'view', record));
    session.addWatcher(connection);
  },
});
