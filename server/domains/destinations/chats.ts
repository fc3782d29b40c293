import { CONSOLE_BASE } from '@contract/api/http';
import { isObject, type Json, valueText } from '@contract/api/json';
import type { ChatType } from '@contract/endpoints/destinations';
import { createdAt, DAY } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { integer, text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import type { Alert } from '../common/alerts';
import type { Notice } from '../common/notices';
import { siteAddress } from '../mail/send';
import { CHAT_SERVICES, type ChatService, isChat } from './chatServices';
import { chatText } from './chatText';
import { noteDelivery, Refused } from './outcomes';
import { post } from './post';

/** As long as a mail waits. */
const LIFETIME = 3 * DAY;

const fields = {
  destination: reference('destinations'),
  /** Ready to send. */
  text: text(),
  refusals: integer(),
  date_created: createdAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    chatMessages: typeof fields;
  }
}

type Destination = Stored<'destinations'>;

/** The alerts that a chat has not taken yet. */
export const chatMessages = defineModel('chatMessages', { scope: 'global', integerId: true, fields, describe: false });

/** Each begins with the product's name, which can thus be a robot's keyword. */
export function wordForChat(context: Context, type: ChatType, { subject, facts = [], link }: Notice): string {
  const details = facts.filter(([, value]) => value).map(([label, value]) => `${label}: ${value}`);
  const address = link && siteAddress(context, CONSOLE_BASE + link.path);
  return chatText(CHAT_SERVICES[type], [`[Gatehouse] ${subject}`, ...details], address);
}

export function queueForChats({ type: alertType, notices }: Alert, context: Context): void {
  for (const { id, type, language, message_types } of context.records('destinations').all({ is_active: true })) {
    if (isChat(type) && message_types.includes(alertType))
      context.records('chatMessages').insert({ destination: id, text: wordForChat(context, type, notices[language]) });
  }
}

export function dropStaleMessages(context: Context): void {
  context.records('chatMessages').erase(sql`date_created < ${context.request.time - LIFETIME}`);
}

async function objectionIn(answer: Response, { verdict }: ChatService): Promise<Refused | undefined> {
  const { ok, status } = answer;
  if (!verdict) {
    // Slack names a failure in one word. Any other text may be an error page that quotes the URL.
    const [word] = /^\w{1,64}$/.exec(await answer.text()) ?? [];
    if (ok) return undefined;
    return word
      ? new Refused('destination.code', { code: status, message: word })
      : new Refused('destination.status', { status });
  }
  const body = (await answer.json().catch(() => null)) as Json;
  if (!isObject(body) || body[verdict.code] === undefined)
    return new Refused(ok ? 'destination.notChat' : 'destination.status', { status });
  const code = valueText(body[verdict.code]);
  if (ok && code === '0') return undefined;
  return new Refused('destination.code', { code, message: valueText(body[verdict.message]) });
}

export async function postToChat(
  context: Context,
  destination: Destination,
  type: ChatType,
  text: string,
  signal: AbortSignal,
): Promise<void> {
  const service = CHAT_SERVICES[type];
  const { query = {}, body } = service.request(text, {
    secret: destination.secret?.reveal(),
    time: context.services.clock(),
  });
  const url = new URL(destination.url?.reveal() ?? '');
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  const answer = await post(context, destination, { url: url.href, body: JSON.stringify(body) }, signal);
  const objection = await objectionIn(answer, service);
  if (objection) throw objection;
}

/** One that the service refuses, perhaps for a word in it, goes behind the others so that it cannot hold them up. */
export async function sendNextToChat(
  context: Context,
  destination: Destination,
  type: ChatType,
  signal: AbortSignal,
): Promise<void> {
  const [message] = context
    .records('chatMessages')
    .all({ destination: destination.id }, { order: 'refusals,id', limit: 1 });
  if (!message) return;
  try {
    await postToChat(context, destination, type, message.text, signal);
  } catch (error) {
    if (error instanceof Refused && error.key === 'destination.code')
      context.transaction((now) => now.records('chatMessages').set(message, { refusals: message.refusals + 1 }));
    throw error;
  }
  context.transaction((now) => {
    now.records('chatMessages').erase({ id: message.id });
    noteDelivery(now, destination);
  });
}
