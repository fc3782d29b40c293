import { type BackendModule, createInstance, type i18n, type ResourceKey } from 'i18next';
import type { Language } from '@contract/language';
import chineseCommon from '@locales/cn/common.json';
import chineseNavigation from '@locales/cn/navigation';
import common from '@locales/en/common.json';
import navigation from '@locales/en/navigation';

import { ZONE_CHANGED } from './dates';

const featureTexts: BackendModule = {
  type: 'backend',
  init: () => undefined,
  read(language, namespace, done) {
    import(
      /* webpackInclude: /(cn|en)[\\/]\w+\.json$/, webpackExclude: /common/ */ `../../locales/${language}/${namespace}.json`
    ).then(
      (texts: { default: ResourceKey }) => done(null, texts.default),
      // `true` lets the next use ask again.
      (error: Error) => done(error, true),
    );
  },
};

/** Both languages of `common` and `navigation` are always at hand, since the palette matches titles in either. */
export function createI18n(language: Language): i18n {
  const instance = createInstance().use(featureTexts);
  void instance.init({
    lng: language,
    fallbackLng: 'en',
    ns: ['common', 'navigation'],
    defaultNS: 'common',
    resources: { en: { common, navigation }, cn: { common: chineseCommon, navigation: chineseNavigation } },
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
