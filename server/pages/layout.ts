import { COOKIES, CONSOLE_BASE } from '@contract/api/http';
import { LANGUAGE_COOKIE_VALUES, LANGUAGE_NAMES, LANGUAGES, LOCALES } from '@contract/text/language';
import { randomBytes } from 'node:crypto';
import { brandAddresses } from '../domains/settings/branding';
import { settingsOf } from '../domains/settings/values';
import type { Context } from '../engine/requests/context';
import { type Cookie, Reply } from '../engine/requests/route';
import { type Html, html } from './html';
import { SCRIPT_PATH } from './script';
import { STYLESHEET_PATH } from './stylesheet';

/** A form is taken only when its hidden field repeats this cookie, which another site can neither read nor send. */
export const FORM_COOKIE = 'gatehouseForm';
export const FORM_FIELD = 'form_token';

interface Link {
  href: string;
  text: string;
}

export interface PageContent {
  title: string;
  intro?: Html;
  error?: string;
  form?: { inputs: Html; submit: string };
  link?: Link;
  /** The browser goes on to `link` by itself. */
  followsLink?: boolean;
  /** Another way to do what the form does. It looks like a second button. */
  alternative?: Link;
  status?: number;
  /** Seconds. */
  reloadAfter?: number;
}

interface InputOptions {
  type?: 'text' | 'password';
  autocomplete: string;
  value?: string;
  focused?: boolean;
}

export function input(
  name: string,
  label: string,
  { type = 'text', autocomplete, value, focused }: InputOptions,
): Html {
  return html`<label
    >${label}<input
      name="${name}"
      type="${type}"
      value="${value}"
      autocomplete="${autocomplete}"
      autocapitalize="none"
      spellcheck="false"
      required
      ${focused && html`autofocus`}
  /></label>`;
}

function languageLinks({ request }: Context): Html[] {
  return LANGUAGES.map((language) => {
    const query = new URLSearchParams({ language, ...(request.query.next ? { next: request.query.next } : {}) });
    return html`<a
      href="?${query.toString()}"
      lang="${LOCALES[language]}"
      ${language === request.language && html`aria-current="true"`}
      >${LANGUAGE_NAMES[language]}</a
    >`;
  });
}

export function renderPage(context: Context, content: PageContent): Reply {
  const { title, intro, error, form, link, followsLink, alternative, status = 200, reloadAfter } = content;
  const site = settingsOf(context).LOGIN_TITLE;
  const images = brandAddresses(context);
  const mark = `${CONSOLE_BASE}/mark.svg`;
  const { cookies, language, query } = context.request;
  const formToken = cookies[FORM_COOKIE] ?? randomBytes(24).toString('base64url');
  const newCookies: Cookie[] = form ? [{ name: FORM_COOKIE, value: formToken }] : [];
  if (query.language)
    newCookies.push({ name: COOKIES.language, value: LANGUAGE_COOKIE_VALUES[language], readableByScript: true });
  const { markup } = html`<!doctype html>
    <html lang="${LOCALES[language]}" data-theme="${cookies[COOKIES.theme]}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        ${followsLink && html`<meta http-equiv="refresh" content="0; url=${link?.href}" />`}
        <title>${title} · ${site}</title>
        <link rel="icon" href="${images.favicon || mark}" />
        <link rel="stylesheet" href="${STYLESHEET_PATH}" />
        ${form && html`<script src="${SCRIPT_PATH}"></script>`}
      </head>
      <body>
        ${images.login_image && html`<aside><img src="${images.login_image}" alt="" /></aside>`}
        <header><img src="${images.logo_logout || mark}" alt="" width="32" height="32" />${site}</header>
        <main>
          <h1>${title}</h1>
          ${intro} ${error && html`<p role="alert">${error}</p>`}
          ${form && html`<form method="post"><input type="hidden" name="${FORM_FIELD}" value="${formToken}" />${form.inputs}<button>${form.submit}</button></form>`}
          ${alternative && html`<a class="button" href="${alternative.href}">${alternative.text}</a>`}
          ${link && html`<a href="${link.href}">${link.text}</a>`}
        </main>
        <footer>${languageLinks(context)}</footer>
      </body>
    </html>`;
  const headers = reloadAfter ? { refresh: String(reloadAfter) } : undefined;
  return new Reply(status, markup, { contentType: 'text/html; charset=utf-8', cookies: newCookies, headers });
}
