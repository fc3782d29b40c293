import { createReadStream, statSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { pack } from 'tar-stream';
import type { Context } from '../../engine/requests/context';
import { Refusal } from '../../engine/requests/errors';

import { presenter } from '../../engine/records/output';
import { defineOperation, download, Reply } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { wholeSite } from '../common/beyondScope';
import { sessions } from '../sessions/sessions';
import { recordingFile } from './recording';
import { logViewing } from './sessionRecords';

interface Found {
  session: Stored<'sessions'>;
  size: number;
  file: string;
}

/** The recording of the session in the path. Whoever reads one is in the operation log. */
async function findRecording(context: Context): Promise<Found> {
  const session = context.records('sessions').get(context.parameter('id'));
  const file = recordingFile(context.services, session);
  const size = session.is_finished && statSync(file, { throwIfNoEntry: false })?.size;
  if (!size) throw new Refusal(404, { error: context.t(session.is_finished ? 'replay.missing' : 'replay.stillLive') });
  await logViewing(context, session);
  return { session, size, file };
}

export const sessionRecording = defineOperation('sessionRecording', {
  rule: auditor,
  prepare: findRecording,
  run: (_, { file }) => new Reply(200, createReadStream(file), { contentType: 'application/x-asciicast' }),
});

export const downloadReplay = defineOperation('downloadReplay', {
  rule: auditor,
  prepare: findRecording,
  run(context, { session, size, file }) {
    const archive = pack();
    const facts = JSON.stringify(presenter(sessions, context)(session), null, 2);
    archive.entry({ name: `${session.id}.json` }, facts);
    pipeline(createReadStream(file), archive.entry({ name: `${session.id}.cast`, size }), (error) =>
      error ? archive.destroy(error) : archive.finalize(),
    );
    return download(`${session.id}.tar`, 'application/x-tar', Readable.from(archive));
  },
});

/** No session outlives the server. Each ended about when its recording was last written to. */
export function closeInterruptedSessions(context: Context): void {
  const records = wholeSite(context).records('sessions');
  for (const session of records.all({ is_finished: false })) {
    const written = statSync(recordingFile(context.services, session), { throwIfNoEntry: false })?.mtimeMs;
    records.set(session, {
      is_finished: true,
      end_reason: 'interrupted',
      has_replay: written !== undefined,
      date_end: Math.max(session.date_start, Math.round(written ?? 0)),
    });
  }
}
