import type { Translate } from '../text/useText';
import type { ComboOption } from '../ui/ComboInput';
import type { Filter } from './filters';
import { filterNamed, type Grammar, isFault, parseQuery, RANGE_KEYS, termsOf } from './typedQuery';

/** Each does one of three things. */
export interface Suggestion extends ComboOption {
  changes?: Record<string, string>;
  /** The filter whose value is asked for next. */
  pending?: Filter;
  /** What the input holds next. */
  text?: string;
}

export interface Suggestions {
  options: Suggestion[];
  fault?: string;
}

const USUAL_SPANS = ['1h', '24h', '7d', '30d', '90d'];

const holds = (label: string, text: string): boolean => label.toLowerCase().includes(text.toLowerCase());

export function valuesOf(filter: Filter, text: string, t: Translate): Suggestion[] {
  const choices =
    filter.choices?.filter(({ label }) => holds(label, text)) ?? (text ? [{ value: text, label: text }] : []);
  return choices.map(({ value, label }) => ({
    key: `${filter.key}=${value}`,
    label: t('pair', { name: filter.label, value: label }),
    changes: { [filter.key]: value },
  }));
}

/** Ways to finish the last term of a typed query. */
function completions(text: string, { filters, range }: Grammar): Suggestion[] {
  const last = /\s$/.test(text) ? { start: text.length, value: '' } : termsOf(text).at(-1);
  if (!last) return [];
  const before = text.slice(0, last.start);
  const option = (completed: string, label: string, hint?: string): Suggestion => ({
    key: completed,
    label,
    hint,
    text: completed,
  });
  if (!('key' in last) || last.key === undefined) {
    const [, minus = '', start = ''] = /^(-?)(.*)$/s.exec(last.value) ?? [];
    return [...filters, ...(range && !minus ? RANGE_KEYS.map((key) => ({ key, label: '' })) : [])]
      .filter(({ key, label }) => key.startsWith(start.toLowerCase()) || (label !== '' && holds(label, start)))
      .map(({ key, label }) => option(`${before}${minus}${key}:`, `${minus}${key}:`, label));
  }
  const isTime = range && RANGE_KEYS.includes(last.key);
  const labels = isTime ? USUAL_SPANS : (filterNamed(last.key, filters)?.choices?.map(({ label }) => label) ?? []);
  return labels
    .filter((label) => holds(label, last.value) && label.toLowerCase() !== last.value.toLowerCase())
    .map((label) =>
      option(`${before}${last.isNegated ? '-' : ''}${last.key}:${/\s/.test(label) ? `"${label}"` : label} `, label),
    );
}

export function suggest(text: string, grammar: Grammar, t: Translate): Suggestions {
  const words = text.trim();
  const outcome = parseQuery(text, grammar);
  if (termsOf(text).some(({ key }) => key !== undefined)) {
    if (isFault(outcome)) return { options: completions(text, grammar), fault: t(outcome.fault, outcome.values) };
    return {
      options: [
        { key: '#apply', label: t('query.apply', { text: words }), changes: outcome },
        ...completions(text, grammar),
      ],
    };
  }
  const { filters, canSearch } = grammar;
  // Quotes around the whole text only keep its colon from being read as a key.
  const search = /^"[^"]*:[^"]*"$/.test(words) ? words.slice(1, -1) : words;
  const keys = filters
    .filter(({ key, label }) => holds(label, words) || key.startsWith(words))
    .map((filter) => ({
      key: filter.key,
      label: t('list.filterBy', { name: filter.label }),
      hint: `${filter.key}:`,
      pending: filter,
    }));
  const times = completions(words || ' ', { ...grammar, filters: [] }).map((option) => ({
    ...option,
    text: option.text?.trimStart(),
  }));
  return {
    options: [
      ...(words && canSearch
        ? [{ key: '#search', label: t('list.searchFor', { text: search }), changes: { search } }]
        : []),
      ...keys,
      ...times,
      ...(words ? filters.flatMap((filter) => valuesOf(filter, words, t)) : []),
    ],
  };
}
