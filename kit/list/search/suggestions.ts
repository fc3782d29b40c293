import { isUuid } from '@contract/api/json';
import type { Translate } from '../../text/useText';
import type { ComboOption } from '../../ui/ComboInput';
import type { Named } from '../definition';
import type { Filter } from './filters';
import { filterNamed, type Grammar, isFault, parseQuery, RANGE_KEYS, type Term, termsOf } from './typedQuery';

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

/** A server answers 400 when it is asked for an id that is none. */
const mayHold = ({ key }: Filter, text: string): boolean => key !== 'id' || isUuid(text);

export function valuesOf(filter: Filter, text: string, t: Translate): Suggestion[] {
  const choices =
    filter.choices?.filter(({ label }) => holds(label, text)) ?? (text ? [{ value: text, label: text }] : []);
  return choices.map(({ value, label }) => ({
    key: `${filter.key}=${value}`,
    label: t('pair', { name: filter.label, value: label }),
    changes: { [filter.key]: value },
  }));
}

/** The text with its last term's value replaced. */
function withValue(text: string, { start, isNegated, key }: Term, value: string): string {
  return `${text.slice(0, start)}${isNegated ? '-' : ''}${key}:${/\s/.test(value) ? `"${value}"` : value} `;
}

/** The value that is being typed, if it belongs to a filter. `choose` says what choosing another one does. */
export function valueAtHand(
  text: string,
  filters: readonly Filter[],
  pending: Filter | undefined,
): { filter: Filter; typed: string; choose: (value: string) => Partial<Suggestion> } | undefined {
  if (pending)
    return { filter: pending, typed: text.trim(), choose: (value) => ({ changes: { [pending.key]: value } }) };
  const last = termsOf(text).at(-1);
  const isOpen = /\S$/.test(text) || /["“][^"”]*$/.test(text.slice(last?.start).replace(/["“][^"”]*["”]/, ''));
  const filter = isOpen && last?.key ? filterNamed(last.key, filters) : undefined;
  return last && filter && { filter, typed: last.value, choose: (value) => ({ text: withValue(text, last, value) }) };
}

export const nameOption = ({ value, label, isFormer }: Named, t: Translate): Suggestion => ({
  key: `#name=${value}`,
  label,
  hint: isFormer ? t('query.former') : undefined,
});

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
    .map((label) => option(withValue(text, last, label), label));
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
  // Quotes around the whole text keep a colon from being read as a key, and are no part of what is sought.
  const search = /^["“][^"”]+["”]$/.test(words) ? words.slice(1, -1) : words;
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
      ...(words
        ? filters.filter((filter) => mayHold(filter, words)).flatMap((filter) => valuesOf(filter, words, t))
        : []),
    ],
    fault: isFault(outcome) ? t(outcome.fault, outcome.values) : undefined,
  };
}
