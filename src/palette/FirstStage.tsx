import { BookmarkRegular } from '@fluentui/react-icons/svg/bookmark';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { matchPath } from 'react-router-dom';
import { fullNameOf, keyOf, RESOURCES } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import { isUuid, type Row } from '@contract/api/json';
import type { Scope } from '@kit/commands/commandRegistry';
import { titleText } from '@kit/registry/catalogue';
import type { Page } from '@kit/registry/manifest';
import { describeError } from '@kit/text/describeError';
import { useTools } from '@kit/ui/useTools';
import { useAppSelector, useSend } from '@store/hooks';
import { findById, findMatches, isNamed } from '@store/lookup';
import type { Source } from '@store/send';
import type { Habits } from './habits';
import { type Entry, type Group, rank } from './ranking';
import { useFinds } from './useFinds';
import { leadingTo, type Offer, type StageProps } from './stage';

const RECORDS_PER_KIND = 5;
const MOST_RECENT = 5;
const MOST_PER_GROUP = 12;
/** After the palette has been painted. */
const WARM_UP_DELAY = 50;

interface FoundRecord {
  page: Page;
  source: Source;
  row: Row;
}

function useRecords(text: string): Offer {
  const tools = useTools();
  const send = useSend();
  const { catalogue, t } = tools;
  const searched = text.length > 1 || /\p{Script=Han}/u.test(text) ? text : undefined;
  const searches = catalogue.indexes.filter(({ isSearch }) => isSearch);
  const places = useFinds(searches.length > 0 ? searched : undefined, () =>
    searches.map(async ({ load }) => [...(await (await load()).default(tools, text))]),
  );
  const finds = useFinds<FoundRecord>(searched, () =>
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
    isLoading: finds.isSearching || places.isSearching,
    note: finds.error ? `${t('palette.searchFailed')} ${describeError(finds.error, t)}` : undefined,
  };
}

export function FirstStage({
  scopes,
  habits,
  query,
  vocabulary,
  children,
}: StageProps & { scopes: readonly Scope[]; habits: Habits }): ReactNode {
  const tools = useTools();
  const { catalogue, t } = tools;
  const text = query.trim();
  const records = useRecords(text);
  const [hasTyped, setTyped] = useState(false);
  if (text && !hasTyped) setTyped(true);
  const index = useFinds(hasTyped ? '' : undefined, () =>
    catalogue.indexes
      .filter(({ isSearch }) => !isSearch)
      .map(async ({ load }) => [...(await (await load()).default(tools))]),
  );
  const views = useAppSelector(({ savedViews }) => savedViews)
    .filter(({ pathname }) => catalogue.pages.some(({ path }) => matchPath(path, pathname)))
    .map(({ name, pathname, search }) => ({
      id: `view ${pathname} ${name}`,
      title: name,
      icon: <BookmarkRegular />,
      ...leadingTo(`${pathname}?${search}`, tools),
    }));
  const groupsOf = (some: Scope[]): Group[] => some.map(({ title, commands }) => ({ title, entries: commands }));
  const local = groupsOf(scopes.filter((scope) => scope.rank !== 'global'));
  const global = [
    { title: t('views.title'), entries: views },
    ...groupsOf(scopes.filter((scope) => scope.rank === 'global')),
  ];
  // Working out every alias would otherwise fall on the first key.
  const { translationsOf } = vocabulary;
  const warmUp = useEffectEvent(() => void rank(groupsOf([...scopes]), 'a', vocabulary));
  useEffect(() => {
    const timer = setTimeout(() => warmUp(), WARM_UP_DELAY);
    return () => clearTimeout(timer);
  }, [translationsOf]);
  if (!text) {
    const offered = global.flatMap(({ entries }) => entries);
    const recent = habits.favourites
      .flatMap((id) => offered.find((entry) => entry.id === id) ?? [])
      .slice(0, MOST_RECENT);
    const others = global.map(({ title, entries }) => ({
      title,
      entries: entries.filter((entry) => !recent.includes(entry)),
    }));
    const [selection, rest] = scopes[0]?.rank === 'selection' ? [local.slice(0, 1), local.slice(1)] : [[], local];
    return children({
      groups: rank([...selection, { title: t('palette.recent'), entries: recent }, ...rest, ...others], ''),
      isLoading: false,
    });
  }
  const places = index.batches.flat().map((place) => ({ ...place, ...leadingTo(place.path, tools) }));
  const commands = rank([...local, ...global], text, vocabulary).map((group) => ({
    ...group,
    entries: group.entries.slice(0, MOST_PER_GROUP),
  }));
  const settings = rank([{ title: t('palette.settings'), entries: places }], text, vocabulary).map((group) => ({
    ...group,
    entries: group.entries.slice(0, RECORDS_PER_KIND),
  }));
  // What arrives late goes below what is there already.
  return children({
    ...records,
    groups: [...commands, ...settings, ...(index.isSearching && index.batches.length === 0 ? [] : records.groups)],
    isLoading: records.isLoading || index.isSearching,
  });
}
