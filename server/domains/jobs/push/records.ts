import type { Context } from '../../../engine/requests/context';
import { DAY, now } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { choice, datetime, integer, text } from '../../../engine/fields/scalars';
import { list, nested, nullable } from '../../../engine/fields/structures';
import { defineModel } from '../../../engine/models/model';
import type { Stored, Values } from '../../../engine/models/tables';
import { sql } from '../../../storage/sql';

const MINUTE = 60_000;

/** Worst first. Of these, `failed` and `waiting` are tried again. */
const OUTCOMES = ['failed', 'waiting', 'foreign', 'protected', 'pushed'] as const;

export type Outcome = (typeof OUTCOMES)[number];

const fields = {
  account: reference('accounts'),
  /** The system user's `date_updated` when the push was started. */
  revision: datetime(),
  /** One for each username, of which a dynamic system user has many. */
  outcomes: list(nested({ username: text(), outcome: choice('pushOutcome', OUTCOMES) })),
  /** The worst of them. Empty for a push by a release that kept no outcome. */
  state: text(),
  reason: text(),
  /** How many attempts in a row have not ended well. */
  attempts: integer(),
  date_retry: nullable(datetime()),
  /** The job that was last queued for it. */
  job: text(),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    automaticPushes: typeof fields;
  }
}

export type PushRecord = Stored<'automaticPushes'>;

/** How the latest push over a link went, which decides when the next automatic one is due. */
export const automaticPushes = defineModel('automaticPushes', { scope: 'org', fields, describe: false });

export const IS_QUEUED = sql`job in (select id from queued_jobs where state in ('waiting', 'running'))`;

export const isUnsettled = (outcome: Outcome | undefined): boolean =>
  outcome === undefined || outcome === 'failed' || outcome === 'waiting';

export const outcomesIn = (record: PushRecord | undefined): Map<string, Outcome> =>
  new Map(record?.outcomes.map(({ username, outcome }) => [username, outcome]));

/** One minute, then two, four and so on, up to a day. */
const pauseAfter = (attempts: number): number => Math.min(MINUTE * 2 ** (attempts - 1), DAY);

/** Replaces the link's record. */
export function recordPush(
  context: Context,
  outcomes: ReadonlyMap<string, Outcome>,
  values: Values<'automaticPushes'> & { account: string; revision: number; attempts: number },
): void {
  const seen = [...outcomes.values()];
  const isOpen = seen.some(isUnsettled);
  const records = context.records('automaticPushes');
  records.erase({ account: values.account });
  records.insert({
    ...values,
    outcomes: [...outcomes].map(([username, outcome]) => ({ username, outcome })),
    state: OUTCOMES.find((outcome) => seen.includes(outcome)),
    attempts: isOpen ? values.attempts : 0,
    date_retry: isOpen ? now(context) + pauseAfter(values.attempts) : null,
  });
}
