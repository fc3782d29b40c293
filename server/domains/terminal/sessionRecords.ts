import type { Stored, Values } from '../../engine/models/tables';
import { defineWrite } from '../../engine/work/writes';
import { noteUse } from '../sessions/lastUses';
import { logOnSession } from '../sessions/sessions';
import { ownTerminal } from '../sessions/terminals';
import { sealRecording } from '../trail/intake';
import type { RecordingHash } from '../trail/recordings';
import { allowanceOf } from './allowance';

type Session = Stored<'sessions'>;

interface Beginning {
  values: Values<'sessions'>;
  /** The approvals that its connection waited for. */
  tickets?: readonly string[];
}

export const addSession = defineWrite('addSession', (context, { values, tickets = [] }: Beginning) => {
  const allowed_by = allowanceOf(context, values, tickets);
  const session = context.records('sessions').insert({ terminal: ownTerminal(context).id, allowed_by, ...values });
  if (session.is_success) noteUse(context, session.user_id, session.asset_id);
  return session;
});

interface Ending extends Pick<Session, 'end_reason' | 'has_replay' | 'date_end'> {
  session: Session;
  recording?: RecordingHash;
}

export const finishSession = defineWrite('finishSession', (context, { session, recording, ...ending }: Ending) => {
  if (recording) sealRecording(context, session.id, recording);
  context.records('sessions').set(session, { ...ending, is_finished: true });
  noteUse(context, session.user_id, session.asset_id);
});

export const logViewing = defineWrite('logViewing', (context, session: Session) =>
  logOnSession(context, 'view', session),
);
