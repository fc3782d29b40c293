import { useCallback } from 'react';
import { useTranslation } from 'react-i18next';
import type { Language } from '@contract/language';
import type { MessageKey } from '@locales/console';

import { pluralForm } from '@locales/plural';

export type { MessageKey };

export type TextValues = Readonly<Record<string, string | number | undefined>>;

/** A `count` among the values picks the plural form. */
export type Translate = (key: MessageKey, values?: TextValues, language?: Language) => string;

export function useText(): Translate {
  const { t } = useTranslation();
  // Users' text goes in `replace`, where it cannot be taken for an option.
  return useCallback(
    (key, values, language) => t(key, { replace: values, context: pluralForm(values?.count), lng: language }),
    [t],
  );
}

export function useLanguage(): Language {
  return useTranslation().i18n.language as Language;
}
