import { COOKIES, HEADERS } from '@contract/api/http';
import { isUuid } from '@contract/api/json';
import { readCookie } from './browser/cookies';
import { announceLanguage, readLanguage } from './browser/language';
import { linkedOrganisation } from './organisationLinks';

declare global {
  interface Window {
    /** By path and organisation. On the window, since the script that asks is not the one that reads. */
    earlyAnswers?: Map<string, Promise<Response>>;
  }
}

export const PROFILE_PATH = '/api/v1/users/profile/';
const SETTINGS_PATH = '/api/v1/settings/public/';

const keyOf = (url: string, organisation: string | null | undefined): string => `${url} ${organisation ?? ''}`;

/** The username is not known yet. The cookie nearly always names the right organisation, which saves a request. */
export function guessOrganisation(): string | undefined {
  const linked = linkedOrganisation(window.location.search);
  return linked && isUuid(linked) ? linked : readCookie(COOKIES.organisation);
}

function ask(path: string, organisation?: string): [key: string, answer: Promise<Response>] {
  const url = new URL(path, window.location.origin).href;
  const headers = { Accept: 'application/json', ...(organisation && { [HEADERS.organisation]: organisation }) };
  const answer = fetch(url, { headers });
  // Whoever takes the answer hears of a failure.
  answer.catch(() => undefined);
  return [keyOf(url, organisation), answer];
}

/** Sends the start-up guard's two requests while the browser is still fetching the console's code. */
export function askEarly(): void {
  if (!readCookie(COOKIES.csrf)) return;
  announceLanguage(readLanguage());
  window.earlyAnswers = new Map([ask(SETTINGS_PATH), ask(PROFILE_PATH, guessOrganisation())]);
}

/** `fetch`, but for a request that has been sent already. Each early answer serves once. */
export function fetchUnlessAsked(input: RequestInfo): Promise<Response> {
  const request = typeof input === 'string' ? new Request(input) : input;
  const key = keyOf(request.url, request.headers.get(HEADERS.organisation));
  const answer = request.method === 'GET' ? window.earlyAnswers?.get(key) : undefined;
  if (!answer) return fetch(request);
  window.earlyAnswers?.delete(key);
  const timedOut = new Promise<never>((_, reject) =>
    request.signal.addEventListener('abort', () => reject(request.signal.reason as Error)),
  );
  return Promise.race([answer, timedOut]);
}

/** An answer that the guard had no use for must not serve a later request. */
export function dropEarlyAnswers(): void {
  delete window.earlyAnswers;
}
