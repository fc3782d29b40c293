import { createInstance } from 'i18next';
import type { Language } from '@contract/text/language';
import { pluralForm } from '@locales/plural';
import { type ServerMessageKey, serverTexts } from '@locales/server';

export type Translate = (key: ServerMessageKey, values?: Record<string, string | number>) => string;

const i18n = createInstance();
void i18n.init({
  resources: serverTexts,
  fallbackLng: 'en',
  defaultNS: 'messages',
  keySeparator: false,
  initAsync: false,
  // Answers are JSON, and the HTML pages escape whatever they insert.
  interpolation: { escapeValue: false },
});

export function translator(language: Language): Translate {
  return (key, values) => i18n.t(key, { lng: language, replace: values, context: pluralForm(values?.count) });
}

/** The names of fields, choices and models, whose keys are put together at run time. */
export function findName(language: Language, kind: 'fields' | 'choices' | 'models', key: string): string | undefined {
  const names: Record<string, string> = serverTexts[language][kind];
  return Object.hasOwn(names, key) ? names[key] : undefined;
}

export function choiceName(language: Language, set: string, value: string | number | boolean): string {
  return findName(language, 'choices', `${set}.${String(value)}`) ?? String(value);
}
