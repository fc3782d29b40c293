import type { i18n } from 'i18next';
import { useEffect, useState } from 'react';
import { LANGUAGES } from '@contract/text/language';
import { useCatalogue } from '@kit/registry/catalogue';
import { useTexts } from '@kit/text/useText';
import { loadParts } from '../shell/Slot';
import { incrementalMatcher } from './pinyin';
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

const present = (texts: i18n, isLoading: boolean): Vocabulary & { isLoading: boolean } => ({
  matchPinyin: matchPinyin && incrementalMatcher(matchPinyin),
  translationsOf: translations(texts),
  isLoading,
});

/** The pinyin table and the other language's texts. Without them the palette still finds everything by its titles. */
export async function loadVocabulary(texts: i18n): Promise<void> {
  const loadPinyin = async (): Promise<void> => void (matchPinyin = (await import('pinyin-match')).default.match);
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
