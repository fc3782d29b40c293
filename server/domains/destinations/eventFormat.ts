import { randomUUID } from 'node:crypto';
import { isList, isObject, type Json, type JsonObject } from '@contract/api/json';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { layoutOf } from '../../engine/records/layout';
import type { AnyRecord, TableName } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import type { Alert } from '../common/alerts';
import { appendEvent, eventsAfter, type TrailEvent } from '../trail/events';

/** As docs/integrations.md describes it. */
export interface OutgoingEvent {
  id: string;
  /** Absent in a test event. */
  position?: number;
  time: string;
  type: string;
  changed?: string[];
  data: JsonObject;
}

const isoTime = (time: number): string => new Date(time).toISOString();

/** Any text of a row may quote a command: an operation's changes, a failure's reason, a file's name. */
function masked(value: Json): Json {
  if (typeof value === 'string') return maskCredentials(value);
  if (isList(value)) return value.map(masked);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, masked(inner ?? null)]));
}

/** The stored facts, and none of the API's labels, which depend on a reader's language and zone. */
function factsOf(table: TableName, record: AnyRecord, context: Context): JsonObject {
  const { fields, scope } = context.modelOf(table);
  const facts: Record<string, Json> = scope === 'org' ? { id: record.id, org_id: record.org_id } : { id: record.id };
  for (const [name] of layoutOf(fields).columns) {
    const field = fields[name];
    const value = record[name] as Json;
    if (!field || field.secret) continue;
    const isTime = typeof value === 'number' && (name === 'timestamp' || field.metadata(context).type === 'datetime');
    facts[name] = isTime ? isoTime(value) : masked(value);
  }
  return facts;
}

function outgoing(event: TrailEvent, context: Context): OutgoingEvent {
  const { position, time } = event;
  // After a restore the positions start again from the backup's, so they alone do not tell events apart.
  const head = { id: `${position}-${time}`, position, time: isoTime(time) };
  if (event.type === 'note') return { ...head, type: event.name, data: event.data };
  if (event.type === 'recording')
    return { ...head, type: 'recording', data: { session: event.session, sha256: event.sha256, size: event.size } };
  const { table, record, changed } = event;
  return { ...head, type: context.modelOf(table).table, changed, data: factsOf(table, record, context) };
}

/** The events among the next entries of the trail, and the position of the last of those entries. */
export function readEvents(
  context: Context,
  after: number,
  most: number,
): { events: OutgoingEvent[]; position: number } {
  return context.transaction((now) => {
    const { events, position } = eventsAfter(now, after, most);
    return { events: events.map((event) => outgoing(event, now)), position };
  });
}

export function testEvent({ request }: Context, destination: string): OutgoingEvent {
  return { id: `test-${randomUUID()}`, time: isoTime(request.time), type: 'test', data: { destination } };
}

export function addAlertToTrail({ type, notices }: Alert, context: Context): void {
  const { subject, facts = [], link } = notices.en;
  appendEvent(context, 'alert', {
    type,
    subject,
    facts: facts.map(([label, value]) => ({ label, value })),
    page: link?.path ?? '',
  });
}
