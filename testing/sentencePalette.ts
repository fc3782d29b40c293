import { cleanup, fireEvent, waitFor } from '@testing-library/react';
import { tapRequests } from './console';
import { openConsole, settled } from './screens';
import { press, see, until } from './user';

export const box = () => document.querySelector<HTMLInputElement>('[cmdk-input]');
export const highlighted = () => document.querySelector<HTMLElement>('[cmdk-item][data-selected="true"]');
export const lines = () => [...document.querySelectorAll('[cmdk-item]')].map(({ textContent }) => textContent);

export async function write(line: string) {
  if (!box()) await press('{Control>}k{/Control}');
  await until(() => expect(document.activeElement).toHaveAttribute('cmdk-input'));
  fireEvent.change(box(), { target: { value: line } });
}

export async function offered(line: string, reading: string | RegExp) {
  await write(line);
  await see(reading, highlighted);
}

export async function say(line: string, reading: string | RegExp) {
  await offered(line, reading);
  await press('{Enter}');
}

/** Opens the console, as on a core if asked. The result lists what was sent, and what was refused. */
export async function startAs(
  username: string,
  { path = '/users/profile', isCore = false, language = 'en', hold = undefined } = {},
) {
  const refused: string[] = [];
  const sent = tapRequests(async (request, send) => {
    const answer = (await hold?.(new URL(request.url))) ?? (await send(request));
    const isUnknownToCore = isCore && request.url.includes('/api/v1/gatehouse/');
    if (answer.status >= 400 || isUnknownToCore) refused.push(`${answer.status} ${request.url}`);
    if (!isCore || !request.url.endsWith('/settings/public/')) return answer;
    return Response.json({ data: { ...(await answer.json()).data, GATEHOUSE: undefined } });
  });
  await openConsole(path, username, language);
  await settled();
  const queryOf = (end: string) =>
    until(() => {
      const { url } = sent.findLast(
        ({ method, url }) => method === 'GET' && url.pathname.endsWith(end) && url.searchParams.has('date_from'),
      );
      return Object.fromEntries(url.searchParams);
    });
  return {
    sent,
    refused,
    queryOf,
    writes: () => sent.filter(({ method, url }) => /^(P|D)/.test(method) && url.pathname.startsWith('/api')),
  };
}

/** Evaluating every feature's actions takes long on a busy machine, and is no part of any one test. */
export async function loadSentences() {
  await openConsole('/users/profile');
  await write('ssh db-01');
  await waitFor(() => expect(highlighted()).toHaveTextContent('Connect'), { timeout: 100_000 });
  cleanup();
}
