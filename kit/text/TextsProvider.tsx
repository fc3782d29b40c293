import type { i18n } from 'i18next';
import { type ReactNode, useEffect, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Language } from '@contract/text/language';
import { pluralForm } from '@locales/plural';
import { TextsContext, type Translate } from './useText';

const MOST_REMEMBERED = 10_000;

/**
 * A page of rows asks for thousands of texts from hundreds of components. So one hook follows the language for all of
 * them, and each answer is remembered.
 */
export function TextsProvider({ i18n, children }: { i18n: i18n; children: ReactNode }): ReactNode {
  const { t: lookUp } = useTranslation(undefined, { i18n });
  const { texts, forget } = useMemo(() => {
    const remembered = new Map<string, string>();
    const t: Translate = (key, values, language) => {
      const question = values || language ? JSON.stringify([key, values, language]) : key;
      let text = remembered.get(question);
      if (text === undefined) {
        // Users' text goes in `replace`, where it cannot be taken for an option.
        text = lookUp(key, { replace: values, context: pluralForm(values?.count), lng: language });
        if (remembered.size >= MOST_REMEMBERED) remembered.clear();
        remembered.set(question, text);
      }
      return text;
    };
    return { texts: { t, i18n, language: i18n.language as Language }, forget: () => remembered.clear() };
  }, [i18n, lookUp]);
  // A text that was missing may have come with a feature's own.
  useEffect(() => {
    i18n.store.on('added', forget);
    return () => i18n.store.off('added', forget);
  }, [i18n, forget]);
  return <TextsContext value={texts}>{children}</TextsContext>;
}
