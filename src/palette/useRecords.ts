import { useState } from 'react';
import { fullNameOf, keyOf, RESOURCES } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import { isUuid, type Row } from '@contract/api/json';
import { titleText } from '@kit/registry/catalogue';
import type { Page } from '@kit/registry/manifest';
import { describeError } from '@kit/text/describeError';
import { useTools } from '@kit/ui/useTools';
import { useSend } from '@store/hooks';
import { findById, findMatches, isNamed } from '@store/lookup';
import type { Source } from '@store/send';
import type { Entry } from './ranking';
import { leadingTo, type Offer } from './stage';
import { useFinds } from './useFinds';

const RECORDS_PER_KIND = 5;

interface FoundRecord {
  page: Page;
  source: Source;
  row: Row;
}

/** The records that hold the whole text. `hasAnswered` once all searches have, or the slow ones were waited for. */
export function useRecords(text: string): Offer & { hasAnswered: boolean } {
  const tools = useTools();
  const send = useSend();
  const { catalogue, t } = tools;
  const searched = text.length > 1 || /\p{Script=Han}/u.test(text) ? text : undefined;
  const searches = catalogue.indexes.filter(({ isSearch }) => isSearch);
  const places = useFinds(searches.length > 0 ? searched : undefined, () =>
    searches.map(async ({ load }) => [...(await (await load()).default(tools, text))]),
  );
  // What no record holds, none holds with more after it. So most of a sentence is typed without these searches.
  const [fruitless, setFruitless] = useState<string>();
  const isHopeless = fruitless !== undefined && text.startsWith(fruitless) && !isUuid(text);
  const finds = useFinds<FoundRecord>(isHopeless ? undefined : searched, () =>
    catalogue.pages.flatMap((page) => {
      const { resource, findBy } = page;
      if (!resource || !page.loadRecordParts || RESOURCES[resource].path.includes(':')) return [];
      const source = { resource };
      const rows = isUuid(text)
        ? findById(send, source, text)
        : findBy && findMatches(send, source, text, RECORDS_PER_KIND, findBy);
      return rows ? [rows.then((found) => found.map((row) => ({ page, source, row })))] : [];
    }),
  );
  const isComplete = finds.batches.length > 0 && !finds.isSearching && !finds.error;
  if (isComplete && finds.batches.flat().length === 0 && !isUuid(text)) setFruitless(text);
  const isExact = ({ source, row }: FoundRecord): number => Number(isNamed(source, row, text));
  const entries = finds.batches
    .flatMap((batch) => batch.toSorted((left, right) => isExact(right) - isExact(left)))
    .map(({ page, source: { resource }, row }): Entry => {
      const id = keyOf(resource, row);
      const title = fullNameOf(resource, row);
      return {
        id: `${page.id}/${id}`,
        title,
        hint: titleText(page.title, t),
        next: { label: title, page, resource, row },
        ...leadingTo(buildUrl(page.path, { id }), tools),
      };
    });
  // They wait for the records, so that nothing moves down under the cursor.
  if (!finds.isSearching)
    entries.push(...places.batches.flat().map((place) => ({ ...place, ...leadingTo(place.path, tools) })));
  return {
    groups: entries.length > 0 ? [{ title: t('palette.records'), entries }] : [],
    hasAnswered: !finds.isSearching || finds.batches.length > 0,
    isLoading: finds.isSearching || places.isSearching,
    note: finds.error ? `${t('palette.searchFailed')} ${describeError(finds.error, t)}` : undefined,
  };
}
