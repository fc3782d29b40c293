import { COOKIES } from '@contract/api/http';
import { chooseLanguage, type Language, LANGUAGE_COOKIE_VALUES } from '@contract/text/language';
import { readCookie, writeCookie } from './cookies';
import { readStored } from './storage';

export const readLanguage = (): Language =>
  chooseLanguage([readStored('localStorage', 'lang'), readCookie(COOKIES.language), navigator.language]);

/** The server words its answers by this cookie. Another tab may have changed it, so each request sets it anew. */
export function announceLanguage(language: Language): void {
  if (readCookie(COOKIES.language) !== LANGUAGE_COOKIE_VALUES[language])
    writeCookie(COOKIES.language, LANGUAGE_COOKIE_VALUES[language]);
}
