import { useEffect, useMemo, useState } from 'react';
import { type Found, maskedLine } from '@contract/sessions/findInLine';
import type { ShownLine } from '@contract/sessions/shownLines';
import { type Cast, countUpTo } from './Cast';
import { linesOfPart, searchTranscript, secondsOf } from './transcriptLines';

const PAGE = 200;

/** In milliseconds. */
const TYPING_PAUSE = 150;

/** What a line that somebody picked is known by. */
export const startOf = (line: string): string => line.replace(/^…/, '').trim().slice(0, 60);

interface Page {
  rows: (Found & { isCurrent: boolean })[];
  earlier?: () => void;
  later?: () => void;
}

/** The lines around a moment, and the way to those before and after. Among lines of one instant, `picked` is meant. */
export function usePageAt(cast: Cast, time: number, picked: Found | undefined): Page {
  const [turned, turn] = useState<{ time: number; part: number; page: number }>();
  const [loaded, setLoaded] = useState<{ part: number; lines: ShownLine[] }>();
  const { length } = cast.parts;
  const isTurned = turned?.time === time;
  const wanted = picked?.seconds === time ? startOf(picked.line) : '';
  const partNow = Math.max(0, countUpTo(cast.parts, (each) => each.time, time) - 1);
  const part = isTurned ? turned.part : partNow;
  const isLast = part === length - 1;
  useEffect(() => {
    let isWanted = true;
    void linesOfPart(cast, part).then((lines) => isWanted && setLoaded({ part, lines }));
    return () => void (isWanted = false);
  }, [cast, part, isLast]);

  const lines = loaded?.lines;
  const pickedIndex = useMemo(
    () =>
      (wanted ? lines?.findIndex((line) => secondsOf(line) >= time && maskedLine(line).includes(wanted)) : -1) ?? -1,
    [lines, time, wanted],
  );
  const current = pickedIndex >= 0 ? pickedIndex : countUpTo(lines ?? [], secondsOf, time) - 1;
  const lastPage = Math.max(0, Math.ceil((lines?.length ?? 0) / PAGE) - 1);
  const page = Math.min(lastPage, isTurned ? turned.page : Math.floor(Math.max(0, current) / PAGE));
  const shown = useMemo(
    () =>
      lines
        ?.slice(page * PAGE, (page + 1) * PAGE)
        .map((line) => ({ line: maskedLine(line), seconds: secondsOf(line) })),
    [lines, page],
  );
  const place = loaded?.part === partNow ? current - page * PAGE : -1;
  const earlier = page > 0 ? { part, page: page - 1 } : part > 0 && { part: part - 1, page: Infinity };
  const later = page < lastPage ? { part, page: page + 1 } : part < length - 1 && { part: part + 1, page: 0 };
  return {
    rows: shown?.map((row, index) => ({ ...row, isCurrent: index === place })) ?? [],
    earlier: earlier ? () => turn({ time, ...earlier }) : undefined,
    later: later ? () => turn({ time, ...later }) : undefined,
  };
}

/** Searches the recording part by part, and again once it has arrived whole. */
export function useFinds(cast: Cast, text: string, isWhole: boolean): { finds: Found[]; isSearching: boolean } {
  const [state, setState] = useState({ text: '', finds: [] as Found[], isDone: true });
  useEffect(() => {
    if (!text) return undefined;
    let isWanted = true;
    const search = async (): Promise<void> => {
      let latest: Found[] | undefined;
      for await (const finds of searchTranscript(cast, text)) {
        if (!isWanted) return;
        if (finds !== latest) setState({ text, finds, isDone: false });
        latest = finds;
      }
      setState({ text, finds: latest ?? [], isDone: isWhole });
    };
    const timer = setTimeout(() => void search(), TYPING_PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [cast, text, isWhole]);
  const isCurrent = state.text === text;
  return { finds: isCurrent ? state.finds : [], isSearching: text !== '' && !(isCurrent && state.isDone) };
}
