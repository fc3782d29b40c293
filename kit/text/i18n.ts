import { type BackendModule, createInstance, type i18n, type ResourceKey } from 'i18next';
import type { Language } from '@contract/text/language';
import common from '@locales/en/common.json';
import navigation from '@locales/en/navigation';

import { ZONE_CHANGED } from './dates';

async function readTexts(language: string, namespace: string): Promise<ResourceKey> {
  if (namespace === 'common' || namespace === 'navigation') return (await import('@locales/cn/startUp'))[namespace];
  const file = (await import(
    /* webpackInclude: /(cn|en)[\\/]\w+\.json$/, webpackExclude: /common/ */ `../../locales/${language}/${namespace}.json`
  )) as { default: ResourceKey };
  return file.default;
}

const laterTexts: BackendModule = {
  type: 'backend',
  init: () => undefined,
  read(language, namespace, done) {
    readTexts(language, namespace).then(
      (texts) => done(null, texts),
      // `true` lets the next use ask again.
      (error: Error) => done(error, true),
    );
  },
};

/** The English `common` and `navigation` are always at hand, as they stand in for texts that cannot be loaded. */
export function createI18n(language: Language): i18n {
  const instance = createInstance().use(laterTexts);
  void instance.init({
    lng: language,
    fallbackLng: 'en',
    ns: ['common', 'navigation'],
    defaultNS: 'common',
    resources: { en: { common, navigation } },
    partialBundledLanguages: true,
    maxRetries: 0,
    keySeparator: false,
    react: { bindI18n: `languageChanged ${ZONE_CHANGED}` },
    initAsync: false,
    // React escapes what it renders.
    interpolation: { escapeValue: false },
    saveMissing: true,
    missingKeyHandler: (_languages, namespace, key) => console.error(`There is no text for ${namespace}:${key}`),
  });
  return instance;
}
