import { X509Certificate } from 'node:crypto';
import type { Language } from '@contract/text/language';
import { clearable } from '../../engine/fields/clearable';
import { createdAt, createdBy, hostAddress, moment, port, recordName } from '../../engine/fields/common';
import { boolean, choice, integer, parseBoolean, secret, text } from '../../engine/fields/scalars';
import { dictionary, list, transient } from '../../engine/fields/structures';
import { computed, displayOf, yesOrNoFilter } from '../../engine/models/derived';
import { type Change, defineModel } from '../../engine/models/model';
import type { Stored, Values } from '../../engine/models/tables';
import { when } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { Faults } from '../../engine/requests/errors';
import { everyVerb, superAdmin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { ALERT_TYPES } from '../common/alerts';
import { lastPosition } from '../trail/events';
import { backlogOf, stateOf } from './backlog';
import { CHAT_TYPES, isChat } from './chatServices';
import { startOver } from './courier';

const TLS_PORT = 6514;
const TCP_PORT = 514;
const SHORTEST_SECRET = 16;

const isWebAddress = (value: string): boolean => ['http:', 'https:'].includes(URL.parse(value)?.protocol ?? '');

/** Node passes over whatever else a list of authorities holds, and a private key must not be stored in the clear. */
function isCertificateList(value: string): boolean {
  try {
    const blocks = value.split(/(?=-----BEGIN )/).filter((block) => block.startsWith('-----BEGIN '));
    return blocks.map((block) => new X509Certificate(block)).length > 0;
  } catch {
    return false;
  }
}

const fields = {
  name: recordName(),
  type: choice('destinationType', ['syslog', 'webhook', ...CHAT_TYPES], { required: true, filter: true }),
  host: hostAddress(),
  port: port({ initial: TLS_PORT }),
  use_tls: boolean({ initial: true }),
  ca_certificate: text({ format: { test: isCertificateList, message: 'destination.notCertificates' } }),
  /** Whoever knows a chat's URL can post there, and many other receivers have a token in theirs. */
  url: secret({ max: 2048, format: { test: isWebAddress, message: 'destination.notUrl' } }),
  secret: clearable(secret({ max: 256 })),
  sends_earlier: transient(boolean({ writeOnly: true })),
  language: choice('language', ['en', 'cn'], { default: ({ request }) => request.language }),
  message_types: list(choice('messageType', ALERT_TYPES), { default: [...ALERT_TYPES], max: ALERT_TYPES.length }),
  is_active: boolean({ initial: true, filter: true }),
  comment: text(),
  date_created: createdAt(),
  created_by: createdBy(),
  /** The receiver has had every event up to this one. */
  position: integer({ hidden: true }),
  date_delivered: moment(),
  is_failing: boolean({ hidden: true }),
  errors: dictionary<Partial<Record<Language, string>>, true>({ hidden: true }),
  date_failed: moment(),
  /** When the admins were last told that it is behind. */
  date_alerted: integer({ hidden: true }),
};

declare module '../../engine/models/tables' {
  interface Tables {
    destinations: typeof fields;
  }
}

type Destination = Stored<'destinations'>;

function check(
  { values, existing, record }: Change<Destination, Values<'destinations'>>,
  context: Context,
): Values<'destinations'> | undefined {
  const { t } = context;
  const faults = new Faults();
  if (existing && existing.type !== record.type) faults.add('type', t('destination.typeIsFixed'));
  if (record.type === 'syslog' && !record.host) faults.add('host', t('invalid.required'));
  if (record.type !== 'syslog' && !record.url) faults.add('url', t('invalid.required'));
  if (record.type === 'webhook' && (record.secret?.reveal() ?? '').length < SHORTEST_SECRET)
    faults.add('secret', t('destination.shortSecret', { min: SHORTEST_SECRET }));
  faults.throwIfAny();
  if (existing) return undefined;
  return {
    port: values.port ?? (record.use_tls ? TLS_PORT : TCP_PORT),
    position: values.sends_earlier ? 0 : lastPosition(context),
  };
}

function addressOf({ type, host, port, use_tls, url }: Destination): string {
  if (type !== 'syslog') return URL.parse(url?.reveal() ?? '')?.origin ?? '';
  return `${use_tls ? 'tls' : 'tcp'}://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export const destinations = defineModel('destinations', {
  scope: 'global',
  fields,
  derived: {
    type_display: displayOf('type'),
    is_chat: computed(({ type }) => isChat(type), 'boolean'),
    address: computed(addressOf, 'string'),
    state: computed(stateOf),
    has_problem: yesOrNoFilter,
    waiting: computed((destination, context) => backlogOf(destination, context).count, 'integer'),
    lag_seconds: computed((destination, context) => backlogOf(destination, context).seconds, 'integer'),
    last_error: computed(({ errors }, { request }) => errors[request.language] ?? '', 'string'),
  },
  filters: { has_problem: (given, context) => when(parseBoolean(given, context), sql`is_active and is_failing`) },
  unique: [['name']],
  search: ['name', 'host', 'comment'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(superAdmin),
  check,
  saved: ({ record }, context) => startOver(context, record.id),
  removing: ({ id }, context) => startOver(context, id),
});
