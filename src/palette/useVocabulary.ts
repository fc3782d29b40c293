import type { i18n } from 'i18next';
import { useEffect, useMemo, useState } from 'react';
import { LANGUAGES } from '@contract/text/language';
import { useCatalogue } from '@kit/registry/catalogue';
import { useTexts } from '@kit/text/useText';
import { loadParts } from '../shell/Slot';
import { NAMED_KEYS, otherNamesFor } from './otherNames';
import { byFirstLetter, incrementalMatcher } from './pinyin';
import type { Vocabulary } from './ranking';

let matchPinyin: Vocabulary['matchPinyin'];

/** A command carries its title as shown. The texts themselves tell what that title is in the other language. */
function translations(texts: i18n): Vocabulary['translationsOf'] {
  const found = new Map<string, string[]>();
  const bundles = (language: string): Record<string, Record<string, string>> => texts.getDataByLanguage(language) ?? {};
  for (const other of LANGUAGES.filter((language) => language !== texts.language)) {
    for (const [namespace, shown] of Object.entries(bundles(texts.language))) {
      for (const [key, text] of Object.entries(shown)) {
        const translated = bundles(other)[namespace]?.[key];
        if (translated) found.set(text, [...new Set([...(found.get(text) ?? []), translated])]);
      }
    }
  }
  return (text) => found.get(text) ?? [];
}

function otherNames(texts: i18n): Vocabulary['otherNamesOf'] {
  const found = new Map<string, string[]>();
  const shown: Record<string, Record<string, string>> = texts.getDataByLanguage(texts.language) ?? {};
  for (const key of NAMED_KEYS) {
    const [name = '', namespace = 'common'] = key.split(':').reverse();
    const title = shown[namespace]?.[name];
    if (title) found.set(title, [...(found.get(title) ?? []), ...otherNamesFor(key)]);
  }
  return (title) => found.get(title) ?? [];
}

const knownNames = (texts: i18n): Vocabulary => ({
  translationsOf: translations(texts),
  otherNamesOf: otherNames(texts),
});

/** For code that has brought texts of its own since the palette opened. It is empty until that has `loaded`. */
export function useKnownNames(loaded: object | undefined): Vocabulary {
  const { i18n: texts } = useTexts();
  return useMemo(() => (loaded ? knownNames(texts) : {}), [texts, loaded]);
}

const present = (texts: i18n, isLoading: boolean): Vocabulary & { isLoading: boolean } => ({
  matchPinyin: matchPinyin && incrementalMatcher(matchPinyin),
  ...knownNames(texts),
  isLoading,
});

/** The pinyin table and the other language's texts. Without them the palette still finds everything by its titles. */
export async function loadVocabulary(texts: i18n): Promise<void> {
  const loadPinyin = async (): Promise<void> =>
    void (matchPinyin ??= byFirstLetter((await import('pinyin-match')).default.match));
  await Promise.allSettled([loadPinyin(), texts.loadLanguages(LANGUAGES)]);
}

/** While it `isLoading`, an Enter that finds nothing waits. That goes for the commands of the shell's parts too. */
export function useVocabulary(): Vocabulary & { isLoading: boolean } {
  const { i18n: texts } = useTexts();
  const catalogue = useCatalogue();
  const [vocabulary, setVocabulary] = useState(() => present(texts, true));
  useEffect(() => {
    void Promise.all([loadVocabulary(texts), loadParts(catalogue)]).then(() => setVocabulary(present(texts, false)));
  }, [texts, catalogue]);
  return vocabulary;
}
