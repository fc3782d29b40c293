import { OVERLAP, searchable } from '@contract/sessions/shownLines';
import { choice, integer, parseTime, text } from '../../engine/fields/scalars';
import { allOf, commaList, type Condition, equals } from '../../engine/queries/conditions';
import { queryCondition, selectedIds } from '../../engine/queries/filters';
import { parseFields } from '../../engine/records/input';
import type { Context } from '../../engine/requests/context';
import { Faults } from '../../engine/requests/errors';
import { sql } from '../../storage/sql';
import { sessions } from '../sessions/sessions';

const LARGEST_PAGE = 10_000;

const fields = {
  search: text({ max: OVERLAP }),
  search__not: text({ max: OVERLAP }),
  session: text(),
  session__not: text(),
  order: choice('order', ['-datetime', 'datetime']),
  count: choice('counting', ['later']),
  limit: integer({ min: 1, max: LARGEST_PAGE }),
  offset: integer(),
};

/** The other keys are filters on sessions. */
const OWN_KEYS = [...Object.keys(fields), 'date_from', 'date_to', 'id', 'ids', 'spm'];

export interface Question {
  /** Folded. It is one phrase, in which any run of spaces stands for any other. */
  search: string;
  without: string;
  sessions: Condition;
  from: number;
  until: number;
  /** Only these lines. */
  ids?: ReadonlySet<string>;
  isOldestFirst: boolean;
  countsLater: boolean;
  limit?: number;
  offset: number;
}

function idsAskedFor(context: Context): Set<string> | undefined {
  const { id, ids, spm } = context.request.query;
  const lists = [id && commaList(id), ids && commaList(ids), spm && selectedIds(spm, context)];
  const [first, ...others] = lists.flatMap((list) => (list ? [new Set(list)] : []));
  return first && new Set([...first].filter((each) => others.every((other) => other.has(each))));
}

export function readQuestion(context: Context): Question {
  const { query } = context.request;
  const given = Object.fromEntries(Object.entries(query).filter(([, value]) => value));
  const values = parseFields(fields, given, context, { partial: true });
  const faults = new Faults();
  const [from = 1, until = Infinity] = ['date_from', 'date_to'].map((key) =>
    given[key] ? faults.attempt(key, () => parseTime(given[key] ?? '', context)) : undefined,
  );
  faults.throwIfAny();
  return {
    search: searchable(values.search ?? ''),
    without: searchable(values.search__not ?? ''),
    sessions: allOf([
      queryCondition(sessions, context, OWN_KEYS),
      values.session ? equals('sessions.id', values.session) : undefined,
      values.session__not ? sql`sessions.id != ${values.session__not}` : undefined,
    ]),
    from,
    until,
    ids: idsAskedFor(context),
    isOldestFirst: values.order === 'datetime',
    countsLater: values.count === 'later',
    limit: values.limit,
    offset: values.offset ?? 0,
  };
}
