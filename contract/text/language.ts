export const LANGUAGES = ['cn', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

export const LANGUAGE_COOKIE_VALUES: Record<Language, string> = { cn: 'zh-hans', en: 'en' };
export const LOCALES: Record<Language, string> = { cn: 'zh-CN', en: 'en-US' };

/** Each language under its own name, so that it can be found from the other. */
export const LANGUAGE_NAMES: Record<Language, string> = { cn: '简体中文', en: 'English' };

/** The first candidate that is Chinese or English, else Chinese. */
export function chooseLanguage(candidates: readonly (string | null | undefined)[]): Language {
  for (const candidate of candidates) {
    const code = candidate?.trim().slice(0, 2).toLowerCase();
    if (code === 'en') return 'en';
    if (code === 'zh' || code === 'cn') return 'cn';
  }
  return 'cn';
}
