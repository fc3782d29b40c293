import { DateTime } from 'luxon';
import { useEffect, useEffectEvent, useMemo, useReducer, useState } from 'react';
import { useActionsOn } from '@kit/actions/useActions';
import { findCandidates } from '@kit/commands/asking';
import type { Scope } from '@kit/commands/commandRegistry';
import { describeError } from '@kit/text/describeError';
import { useTools } from '@kit/ui/useTools';
import { FILLERS } from '../otherNames';
import type { Entry, Vocabulary } from '../ranking';
import { useKnownNames } from '../useVocabulary';
import { Line, wordKey } from './atoms';
import { entryOf } from './entries';
import type { Lookup, World } from './grammar';
import { Lexicon } from './lexicon';
import { type Asked, Lookups } from './Lookups';
import { type Choice, understand } from './reading';
import { useRepertoire } from './useRepertoire';
import { type AskingSlot, type BindRows, deedsOf } from './verbs';

/** Shorter than the pause before the whole line is searched for, so that these requests go first. */
const TYPING_PAUSE = 180;

const fillers = new Set(FILLERS.map(wordKey));

export interface Sentences {
  entries: Entry[];
  /** The first reading is beyond doubt. */
  isSure: boolean;
  /** The line may turn out to be a sentence, so nothing that matches it loosely should stand first yet. */
  isUndecided: boolean;
  /** The line names no verb, so the entries rank as records do. */
  isImplied: boolean;
  isLoading: boolean;
  /** The line with its verb in full. */
  completion?: string;
  failure?: string;
  /** Says why there is no reading. */
  note?: string;
}

const askedIn = ({ slot, ...rest }: Lookup): Asked => ({ ...rest, question: (slot as AskingSlot).question });

interface Setting {
  scopes: readonly Scope[];
  vocabulary: Vocabulary & { isLoading?: boolean };
  choice: Choice | undefined;
  /** The line names a command closely, so it is hardly a sentence. */
  hasCloseMatch: boolean;
}

/** Reads the line as a sentence, and looks its words up as far as that takes. */
export function useSentences(text: string, { scopes, vocabulary, choice, hasCloseMatch }: Setting): Sentences {
  const { matchPinyin } = vocabulary;
  const tools = useTools();
  const { t } = tools;
  const actionsOn = useActionsOn();
  const hasWords = new Line(text).atoms.length > 1;
  const loaded = useRepertoire(text, hasWords && !hasCloseMatch);
  // Without the other language and pinyin, a line could be read in one way where there are two.
  const repertoire = vocabulary.isLoading ? undefined : loaded.repertoire;
  const names = useKnownNames(repertoire);
  const lexicon = useMemo(
    () => repertoire && new Lexicon(deedsOf(repertoire, scopes, names, tools), fillers, matchPinyin),
    [repertoire, scopes, names, tools, matchPinyin],
  );
  const [lookups] = useState(
    () => new Lookups(({ question, text: word, first }) => findCandidates(question, word, tools, first?.row)),
  );
  const [answered, noteAnswer] = useReducer((count: number) => count + 1, 0);
  const now = DateTime.now();
  const world: World = {
    now,
    fillers,
    lookUp: (slot, word, first) => lookups.known(askedIn({ slot, text: word, first })),
  };
  const understood = lexicon && understand(text, lexicon, world, choice);

  const isWaiting = (understood?.wanted.length ?? 0) > 0;
  const askWanted = useEffectEvent(() => {
    for (const lookup of understood?.wanted ?? [])
      void lookups.ask(askedIn(lookup)).then((isNew) => isNew && noteAnswer());
  });
  const [pausedAt, setPausedAt] = useState<string>();
  useEffect(() => {
    if (!isWaiting) return undefined;
    if (pausedAt === text) return askWanted();
    const timer = setTimeout(() => setPausedAt(text), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [text, isWaiting, pausedAt, answered, lexicon]);

  if (!understood) {
    const isLoading = !loaded.error;
    return {
      entries: [],
      isSure: false,
      isUndecided: isLoading && hasWords,
      isImplied: scopes.some(({ rank, commands }) => rank === 'global' && commands.some((each) => each.isProminent)),
      isLoading,
      note: hasWords && loaded.error ? describeError(loaded.error, t) : undefined,
    };
  }
  const { readings, bareVerb, unknown, isImplied = false } = understood;
  const bind: BindRows = ({ action, resource }, rows) => actionsOn({ source: { resource } })([action], rows)[0];
  const entries = readings.map((reading) => entryOf(reading, now, bind, tools));
  const isSure = readings[0] !== undefined && readings[0].doubt === undefined;
  return {
    // The highlight passes over what cannot run, and must not land on another record with a longer name.
    entries: isSure && entries[0]?.blocked ? entries.slice(0, 1) : entries,
    isSure,
    isUndecided: isWaiting && !isImplied,
    isImplied,
    isLoading: isWaiting,
    completion: bareVerb && `${bareVerb} `,
    failure: understood.hasFailed ? `${t('palette.searchFailed')} ${describeError(lookups.error, t)}` : undefined,
    note: bareVerb ? t('palette:goOn', { verb: bareVerb }) : unknown && t('palette:unknown', { word: unknown }),
  };
}
