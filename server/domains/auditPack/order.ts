import { DateTime } from 'luxon';
import { MOST_CHOSEN } from '@contract/endpoints/auditPack';
import { personLabel } from '@contract/identity/identity';
import { LANGUAGES } from '@contract/text/language';
import { boolean, choice, datetime, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseFields } from '../../engine/records/input';
import { userLabel } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { holdersOf, idsCalled } from '../audits/holders';

export type Named = { id: string; name: string };

/** What a pack is to hold. No people, or no hosts, means all of them. */
export interface Order {
  from: number;
  to: number;
  people: Named[];
  hosts: Named[];
  withRecordings: boolean;
  job: string;
}

const names = list(text({ required: true, max: 1000 }), { max: MOST_CHOSEN });

export const ORDER_FIELDS = {
  date_from: datetime({ required: true }),
  date_to: datetime({ required: true }),
  user: names,
  asset: names,
  recordings: boolean(),
  language: choice('language', LANGUAGES),
  job: text({ max: 64 }),
};

/** Only what this organisation knows: a member or a host, also a former one, or a system admin who has acted here. */
function nameHere(context: Context, kind: 'users' | 'assets', id: string): string | undefined {
  const [holder] = holdersOf(context, kind, id);
  if (holder) return personLabel(holder.name, holder.qualifier);
  const entry = kind === 'users' ? context.records('operationLogs').first({ user_id: id }) : undefined;
  return entry && userLabel(entry);
}

/** A name that finds nobody is refused, or an empty pack would pass for proof that they did nothing. */
function chosen(context: Context, key: 'user' | 'asset', given: readonly string[] = []): Named[] {
  const found = new Map<string, Named>();
  for (const value of given) {
    const known = idsCalled(context, `${key}s`, value).flatMap((id) => {
      const name = nameHere(context, `${key}s`, id);
      return name ? [{ id, name }] : [];
    });
    if (known.length === 0) throw invalidField(key, context.t('pack.unknownName', { value }));
    for (const each of known) found.set(each.id, each);
  }
  return [...found.values()];
}

export function readOrder(context: Context): Order {
  const { request, t } = context;
  // A mistyped key must not give a pack of everybody.
  const stray = Object.keys(request.query).find((key) => !Object.hasOwn(ORDER_FIELDS, key) && key !== 'oid');
  if (stray !== undefined) throw invalidField(stray, t('invalid.filter', { key: stray }));
  const sent = new URLSearchParams(request.url.replace(/^[^?]*/, ''));
  // A name may hold a comma, but no line end.
  const namesIn = (key: string): string[] => sent.getAll(key).flatMap((value) => value.split('\n'));
  const query = { ...request.query, user: namesIn('user'), asset: namesIn('asset') };
  const given = parseFields(ORDER_FIELDS, query, context);
  const { date_from: from = 0, date_to: until = 0, recordings = true, job = '' } = given;
  // A bare date means that whole day.
  const to = /^\d{4}-\d\d-\d\d$/.test(request.query.date_to ?? '')
    ? DateTime.fromMillis(until, { zone: request.zone }).endOf('day').toMillis()
    : until;
  if (to < from) throw invalidField('date_to', t('pack.endsBeforeStart'));
  const people = chosen(context, 'user', given.user);
  return { from, to, people, hosts: chosen(context, 'asset', given.asset), withRecordings: recordings, job };
}
