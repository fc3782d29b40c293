import { describeError } from '../../text/describeError';
import type { Translate } from '../../text/useText';
import { type Filter, withoutNegation } from '../search/filters';
import type { Matches } from './useMatches';
import type { ListView } from '../views/view';

/** Why a list shows nothing for its filters, and which of them are at fault. */
export interface Refusal {
  keys: string[];
  message: string;
}

/** `unknown` are the filters that the server does not announce. A core would ignore them and list everything. */
export function refusalOf(
  view: ListView,
  { clashing, readings, error }: Matches,
  unknown: string[],
  filters: readonly Filter[],
  t: Translate,
): Refusal | undefined {
  if (unknown.length > 0) return { keys: unknown, message: t('list.unknownFilter', { name: unknown.join(', ') }) };
  const doubled = [...view.repeated, ...clashing];
  const field = doubled.find((key) => key !== 'search') ?? doubled[0];
  if (field !== undefined) {
    const name = filters.find(({ key }) => key === withoutNegation(field))?.label ?? t('list.search');
    return {
      keys: doubled,
      message: t(clashing.includes('search') ? 'query.notWithText' : 'query.repeated', { name }),
    };
  }
  if (error) return { keys: Object.keys(view.filters), message: describeError(error, t) };
  const [key, reading] = Object.entries(readings).find(([, { parameter }]) => parameter === undefined) ?? [];
  if (!key || !reading) return undefined;
  const name = view.filters[key] ?? '';
  return { keys: [key], message: t(reading.others.length > 0 ? 'query.chooseOne' : 'query.unknownName', { name }) };
}
