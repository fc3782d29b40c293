import { DateTime } from 'luxon';
import { useEffect, useEffectEvent, useMemo, useReducer, useState } from 'react';
import { useActionsOn } from '@kit/actions/useActions';
import { findCandidates } from '@kit/commands/asking';
import type { Scope } from '@kit/commands/commandRegistry';
import { describeError } from '@kit/text/describeError';
import { useTools } from '@kit/ui/useTools';
import { FILLERS } from '../otherNames';
import type { Entry, Vocabulary } from '../ranking';
import { useFinds } from '../useFinds';
import { useKnownNames } from '../useVocabulary';
import { Line, wordKey } from './atoms';
import { entryOf } from './entries';
import type { Lookup, World } from './grammar';
import { Lexicon } from './lexicon';
import { type Asked, Lookups } from './Lookups';
import { type Choice, understand } from './reading';
import { type AskingSlot, type BindRows, deedsOf, loadRepertoire } from './verbs';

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

/** Reads the line as a sentence, and looks its words up as far as that takes. */
export function useSentences(
  text: string,
  scopes: readonly Scope[],
  { matchPinyin, isLoading: lacksVocabulary }: Vocabulary & { isLoading?: boolean },
  choice: Choice | undefined,
): Sentences {
  const tools = useTools();
  const { t } = tools;
  const actionsOn = useActionsOn();
  const loaded = useFinds('repertoire', () => [loadRepertoire(tools).then((repertoire) => [repertoire])]);
  // Without the other language and pinyin, a line could be read in one way where there are two.
  const [repertoire] = lacksVocabulary ? [] : loaded.batches.flat();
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
    const isUndecided = !loaded.error && new Line(text).atoms.length > 1;
    const failure = loaded.error && text.includes(' ') ? describeError(loaded.error, t) : undefined;
    return { entries: [], isSure: false, isUndecided, isImplied: false, isLoading: isUndecided, note: failure };
  }
  const { readings, bareVerb, unknown, isImplied = false } = understood;
  const bind: BindRows = ({ action, resource }, rows) => actionsOn({ source: { resource } })([action], rows)[0];
  return {
    entries: readings.map((reading) => entryOf(reading, now, bind, tools)),
    isSure: readings[0] !== undefined && readings[0].doubt === undefined,
    isUndecided: isWaiting && !isImplied,
    isImplied,
    isLoading: isWaiting,
    completion: bareVerb && `${bareVerb} `,
    failure: understood.hasFailed ? `${t('palette.searchFailed')} ${describeError(lookups.error, t)}` : undefined,
    note: bareVerb ? t('palette:goOn', { verb: bareVerb }) : unknown && t('palette:unknown', { word: unknown }),
  };
}
