import { resourceApi } from '@store/resourceApi';
import { bindSend } from '@store/send';
import { startUp } from '@store/startUp';
import { createStore } from '@store/store';
import type { TestServer } from './server';

export const PASSWORD = 'Test-walnut-gravel-1';

/** This test file's own server, to set data up behind the console's back. */
export const server: TestServer = (globalThis as any).testServer;

/** Signs in through the real login page, which leaves its cookies in jsdom. */
export async function signIn(username = 'admin', password = PASSWORD) {
  const url = `${location.origin}/core/auth/login/`;
  const token = /name="form_token" value="([^"]+)"/.exec(await (await fetch(url)).text())?.[1];
  const body = new URLSearchParams({ form_token: token ?? '', username, password }).toString();
  await fetch(url, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    redirect: 'manual',
  });
}

/** A store that has passed the start-up guard, in English. */
export async function startStore(username = 'admin') {
  localStorage.setItem('lang', 'en');
  await signIn(username);
  const store = createStore();
  await store.dispatch(startUp());
  return {
    store,
    send: bindSend(store.dispatch),
    /** Subscribes to a list as a screen does. The function that it returns gives the rows once no read is under way. */
    async watch(resource, parameters = {}) {
      const { list } = resourceApi(resource);
      await store.dispatch(list.initiate({ parameters }));
      return async (): Promise<any[]> => {
        const read = () => list.select({ parameters })(store.getState());
        do await new Promise((resolve) => setTimeout(resolve, 5));
        while (read().isLoading);
        return read().data?.results ?? [];
      };
    },
  };
}

export type StartedStore = Awaited<ReturnType<typeof startStore>>;

/** Records each request on its way to the server, and lets a test change or answer it. */
export function tapRequests(intercept?: (request: Request, send: typeof fetch) => Promise<Response> | undefined) {
  const send = fetch;
  const seen: { method: string; url: URL; headers: Headers; body: any }[] = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation(async (input, options) => {
    const request = new Request(input, options);
    const text = await request.clone().text();
    seen.push({
      method: request.method,
      url: new URL(request.url),
      headers: request.headers,
      body: text.startsWith('{') || text.startsWith('[') ? JSON.parse(text) : text,
    });
    return intercept?.(request, send) ?? send(request);
  });
  return seen;
}

afterEach(() => {
  jest.restoreAllMocks();
  jest.useRealTimers();
});
