import { useEffect, useMemo, useState } from 'react';
import { holdsText, sortedByName } from '@contract/text/names';
import type { MessageKey } from '../../text/useText';
import type { Paging } from '../views/query';

export interface LocalField<Item> {
  /** Its key in `tableConfig`, and in `order`. */
  field: string;
  title: MessageKey;
  /** What the search looks through, and what a copy holds. It is also what the column sorts by, short of `sortBy`. */
  text: (item: Item) => string;
  /** False for a size or a time, in which nearly every digit would be found. */
  isSearched?: boolean;
  sortBy?: (item: Item) => number;
}

export interface LocalView {
  search: string;
  /** A field, with `-` before it for descending. */
  order: string | undefined;
}

export interface LocalPage<Item> {
  count: number;
  results: readonly Item[];
}

/** For rows that are too many to hand over, such as a worker's. A new function means that they are read again. */
export type ReadRows<Item> = (query: LocalView & { offset: number; limit: number }) => Promise<LocalPage<Item>>;

export function matchRows<Item>(
  items: readonly Item[],
  columns: readonly LocalField<Item>[],
  { search, order }: LocalView,
): readonly Item[] {
  const searched = columns.filter(({ isSearched = true }) => isSearched);
  const matches = search ? items.filter((item) => searched.some(({ text }) => holdsText(text(item), search))) : items;
  const column = columns.find(({ field }) => order === field || order === `-${field}`);
  if (!column) return matches;
  const { sortBy, text } = column;
  const sorted = sortBy ? matches.toSorted((left, right) => sortBy(left) - sortBy(right)) : sortedByName(matches, text);
  return order === column.field ? sorted : sorted.reverse();
}

interface LocalRows<Item> {
  /** Of an earlier view, while the next one is being read. */
  page: LocalPage<Item> | undefined;
  isFetching: boolean;
  error?: unknown;
}

/** All the matches of an array, or one page of those that a function reads. */
export function useLocalRows<Item>(
  rows: readonly Item[] | ReadRows<Item>,
  columns: readonly LocalField<Item>[],
  { search, order }: LocalView,
  { page, pageSize }: Paging,
  attempt: number,
): LocalRows<Item> {
  const held = useMemo(() => {
    if (typeof rows === 'function') return undefined;
    const results = matchRows(rows, columns, { search, order });
    return { count: results.length, results };
  }, [columns, order, rows, search]);
  const question = useMemo(
    () => ({ rows, attempt, query: { search, order, offset: (page - 1) * pageSize, limit: pageSize } }),
    [attempt, order, page, pageSize, rows, search],
  );
  const [answer, setAnswer] = useState<{ question: object; page?: LocalPage<Item>; error?: unknown }>();
  useEffect(() => {
    if (typeof question.rows !== 'function') return undefined;
    let isWanted = true;
    question.rows(question.query).then(
      (read) => isWanted && setAnswer({ question, page: read }),
      (error: unknown) => isWanted && setAnswer({ question, error }),
    );
    return () => void (isWanted = false);
  }, [question]);
  if (held) return { page: held, isFetching: false };
  const isCurrent = answer?.question === question;
  return { page: answer?.page, isFetching: !isCurrent, error: isCurrent ? answer.error : undefined };
}
