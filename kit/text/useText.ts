import type { i18n } from 'i18next';
import { createContext, useContext } from 'react';
import type { Language } from '@contract/text/language';
import type { MessageKey } from '@locales/console';

export type { MessageKey };

export type TextValues = Readonly<Record<string, string | number | undefined>>;

/** A `count` among the values picks the plural form. */
export type Translate = (key: MessageKey, values?: TextValues, language?: Language) => string;

interface Texts {
  t: Translate;
  language: Language;
  i18n: i18n;
}

export const TextsContext = createContext<Texts | undefined>(undefined);

export function useTexts(): Texts {
  const texts = useContext(TextsContext);
  if (!texts) throw new Error('No texts are provided');
  return texts;
}

export const useText = (): Translate => useTexts().t;

export const useLanguage = (): Language => useTexts().language;
