import { BookmarkRegular } from '@fluentui/react-icons/svg/bookmark';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { matchPath } from 'react-router-dom';
import type { Scope } from '@kit/commands/commandRegistry';
import { useTools } from '@kit/ui/useTools';
import { useAppSelector } from '@store/hooks';
import type { Habits } from './habits';
import { type Entry, type Group, nearMisses, rank } from './ranking';
import type { Choice } from './sentences/reading';
import { useSentences } from './sentences/useSentences';
import { leadingTo, type StageProps } from './stage';
import { useFinds } from './useFinds';
import { useRecords } from './useRecords';

const MOST_SETTINGS = 5;
const MOST_RECENT = 5;
const MOST_PER_GROUP = 12;
/** After the palette has been painted. */
const WARM_UP_DELAY = 50;

interface FirstStageProps extends StageProps {
  scopes: readonly Scope[];
  habits: Habits;
  /** The reading that was last picked. */
  choice: Choice | undefined;
}

const groupsOf = (scopes: readonly Scope[]): Group[] =>
  scopes.map(({ title, commands }) => ({ title, entries: commands }));

const cut = <Each extends Group>(groups: Each[], most: number): Each[] =>
  groups.map((group) => ({ ...group, entries: group.entries.slice(0, most) }));

const destinationOf = ({ title, path }: Entry): string | undefined => path && `${title} ${path.split('?')[0]}`;

/** A page's own link to another page knows more, such as the selected node, so the general link is left out. */
function withoutRepeats(anywhere: readonly Group[], here: readonly Group[]): Group[] {
  const offered = new Set(here.flatMap(({ entries }) => entries.map(destinationOf)));
  return anywhere.map(({ title, entries }) => ({
    title,
    entries: entries.filter((entry) => !entry.path || !offered.has(destinationOf(entry))),
  }));
}

export function FirstStage({ scopes, habits, choice, query, vocabulary, children }: FirstStageProps): ReactNode {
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
  const savedViews = useAppSelector((state) => state.savedViews);
  const { local, global } = useMemo(() => {
    const views = savedViews
      .filter(({ pathname }) => catalogue.pages.some(({ path }) => matchPath(path, pathname)))
      .map(({ name, pathname, search }) => ({
        id: `view ${pathname} ${name}`,
        title: name,
        icon: <BookmarkRegular />,
        ...leadingTo(`${pathname}?${search}`, tools),
      }));
    const here = groupsOf(scopes.filter((scope) => scope.rank !== 'global'));
    const anywhere = groupsOf(scopes.filter((scope) => scope.rank === 'global'));
    return { local: here, global: [{ title: t('views.title'), entries: views }, ...withoutRepeats(anywhere, here)] };
  }, [savedViews, scopes, catalogue, tools, t]);
  // Working out every alias would otherwise fall on the first key.
  const { translationsOf } = vocabulary;
  const warmUp = useEffectEvent(() => void rank(groupsOf(scopes), 'an', vocabulary));
  useEffect(() => {
    const timer = setTimeout(() => warmUp(), WARM_UP_DELAY);
    return () => clearTimeout(timer);
  }, [translationsOf]);
  const settings = useMemo(() => {
    const entries = index.batches.flat().map((place) => ({ ...place, ...leadingTo(place.path, tools) }));
    return [{ title: t('palette.settings'), entries }];
  }, [index.batches, tools, t]);
  // Each answer of the server renders this again, with the same text.
  const matches = useMemo(() => {
    if (!text) return [];
    return [
      ...cut(rank([...local, ...global], text, vocabulary), MOST_PER_GROUP),
      ...cut(rank(settings, text, vocabulary), MOST_SETTINGS),
    ];
  }, [local, global, settings, text, vocabulary]);
  const close = matches.filter(({ isClose }) => isClose);
  const sentences = useSentences(text, { scopes, vocabulary, choice, hasCloseMatch: close.length > 0 });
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
  const found = index.isSearching && index.batches.length === 0 ? [] : records.groups;
  const read = sentences.entries.length > 0 ? [{ title: t('palette:readAs'), entries: sentences.entries }] : [];
  const loose = matches.filter(({ isClose }) => !isClose);

  // What arrives late goes below what is there already, so whatever may be outranked waits.
  const ordered = (): Group[] => {
    if (sentences.isUndecided) return close;
    if (read.length > 0 && !sentences.isImplied) {
      if (sentences.isSure) return [...close, ...read, ...loose, ...found];
      // A record may be called what the line says, and then nothing has to be guessed.
      return records.hasAnswered ? [...close, ...found, ...read, ...loose] : close;
    }
    if (sentences.isLoading && sentences.isImplied) return matches;
    const mayBeTypo = matches.length === 0 && records.hasAnswered;
    const misspelt = mayBeTypo ? cut(nearMisses([...local, ...global], text, vocabulary), MOST_PER_GROUP) : [];
    return [...matches, ...read, ...found, ...misspelt];
  };
  const groups = ordered();
  return children({
    groups,
    isLoading: records.isLoading || index.isSearching || sentences.isLoading,
    note: sentences.failure ?? records.note ?? (groups.length === 0 ? sentences.note : undefined),
    completion: sentences.completion,
  });
}
