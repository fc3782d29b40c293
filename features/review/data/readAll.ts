import type { Parameters } from '@contract/api/http';
import { keyOf, type ResourceName, type RowOf } from '@contract/endpoints';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';

const PAGE_SIZE = 1000;

/** A row that is added meanwhile pushes another onto the next page too, so rows are kept by id. */
export async function readAll<Name extends ResourceName>(
  send: Send,
  resource: Name,
  parameters: Parameters = {},
): Promise<RowOf<Name>[]> {
  const rows = new Map<string, RowOf<Name>>();
  for (let offset = 0; ;) {
    const page = await send(resourceApi(resource).list, { parameters: { ...parameters, offset, limit: PAGE_SIZE } });
    for (const row of page.results) rows.set(keyOf(resource, row), row);
    offset += page.results.length;
    if (!page.next || page.results.length === 0) return [...rows.values()];
  }
}
