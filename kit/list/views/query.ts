import type { Parameters } from '@contract/api/http';
import { PAGE_SIZES } from '@store/tableConfig';

export interface Paging {
  page: number;
  pageSize: number;
}

export function readPaging(query: URLSearchParams, storedPageSize: number): Paging {
  const page = Number(query.get('page'));
  return {
    page: Number.isInteger(page) && page > 0 && page < 1e7 ? page : 1,
    pageSize: PAGE_SIZES.find((size) => String(size) === query.get('limit')) ?? storedPageSize,
  };
}

export const lastPageOf = (count: number, pageSize: number): number => Math.max(1, Math.ceil(count / pageSize));

/** Any change but one of the page itself returns to the first page. */
export function changeQuery(query: URLSearchParams, changes: Parameters): URLSearchParams {
  const next = new URLSearchParams(query);
  for (const [key, value] of Object.entries<Parameters[string]>({ page: undefined, ...changes })) {
    const text = String(value ?? '').trim();
    if (text) next.set(key, text);
    else next.delete(key);
  }
  return next;
}
