import type { i18n } from 'i18next';
import { useEffect, useState } from 'react';
import { LANGUAGES } from '@contract/text/language';
import { useTexts } from '@kit/text/useText';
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

/** The pinyin table and the other language's texts load when the palette first opens. */
export function useVocabulary(): Vocabulary & { isLoading: boolean } {
  const { i18n: texts } = useTexts();
  const [vocabulary, setVocabulary] = useState(() => ({
    matchPinyin: matchPinyin && incrementalMatcher(matchPinyin),
    translationsOf: translations(texts),
    isLoading: !matchPinyin,
  }));
  useEffect(() => {
    const loadPinyin = async (): Promise<void> => void (matchPinyin = (await import('pinyin-match')).default.match);
    // Without them the palette still finds everything by the titles that it shows.
    void Promise.allSettled([loadPinyin(), texts.loadLanguages(LANGUAGES)]).then(() =>
      setVocabulary({
        matchPinyin: matchPinyin && incrementalMatcher(matchPinyin),
        translationsOf: translations(texts),
        isLoading: false,
      }),
    );
  }, [texts]);
  return vocabulary;
}
