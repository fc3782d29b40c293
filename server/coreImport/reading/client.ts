import { setTimeout as pause } from 'node:timers/promises';
import { serverMessage } from '@contract/api/errors';
import { HEADERS } from '@contract/api/http';
import { isList, isObject, type Json, type JsonObject, valueText } from '@contract/api/json';
import { causeOf } from '../../startupError';

const PAGE_SIZE = 1000;
const PATIENCE = 10 * 60_000;
const WAITS = [500, 2000, 8000];

export interface Answer {
  status: number;
  headers: Headers;
  /** Undefined where it is no JSON. */
  body: Json | undefined;
}

export interface ListOptions<Row, Kept> {
  organisation?: string;
  query?: Record<string, string>;
  /** Of a long list, only what is needed stays in memory. */
  keep?(row: Row): Kept;
  onPage?(read: number, total: number): void;
}

function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function connectionFault(error: unknown): Error {
  const { cause = error } = error as Error;
  const { code = '' } = cause as NodeJS.ErrnoException;
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER') return new Error('it does not speak HTTPS on that port');
  if (/SELF_SIGNED|UNABLE_TO_(GET|VERIFY)/.test(code))
    return new Error('no known authority vouches for its certificate; name yours in NODE_EXTRA_CA_CERTS');
  return new Error(
    code === 'ECONNREFUSED' ? 'nothing answers there' : `the connection failed (${causeOf(cause) || code})`,
  );
}

export const refusalIn = ({ status, body }: Answer): string => serverMessage(body) ?? `status ${status}`;

const idOf = (row: Json | undefined): string => (isObject(row) ? valueText(row.id) : '');

/** Talks to one origin. It follows no redirect and no link in an answer, so the credentials go nowhere else. */
export class CoreClient {
  /** The headers that sign a request in. */
  authorise: (method: string, path: string) => Record<string, string> = () => ({});
  private readonly cookies = new Map<string, string>();

  constructor(
    readonly origin: string,
    private readonly pace = { pageSize: PAGE_SIZE, waits: WAITS },
  ) {}

  /** With a body it is a POST, which only signing in needs. */
  async send(
    path: string,
    { body, organisation = 'ROOT' }: { body?: JsonObject; organisation?: string } = {},
  ): Promise<Answer> {
    const method = body ? 'POST' : 'GET';
    const headers = {
      accept: 'application/json, */*',
      'accept-language': 'en',
      [HEADERS.organisation]: organisation,
      // A core remembers an MFA code in the session, whatever else signs the request in.
      cookie: [...this.cookies.values()].join('; '),
      ...(body && { 'content-type': 'application/json' }),
      ...this.authorise(method, path),
    };
    try {
      const signal = AbortSignal.timeout(PATIENCE);
      const answer = await fetch(this.origin + path, {
        method,
        headers,
        body: JSON.stringify(body),
        redirect: 'manual',
        signal,
      });
      for (const [pair = ''] of answer.headers.getSetCookie().map((cookie) => cookie.split(';')))
        this.cookies.set(pair.split('=')[0] ?? '', pair);
      return { status: answer.status, headers: answer.headers, body: parseJson(await answer.text()) };
    } catch (error) {
      throw connectionFault(error);
    }
  }

  /** Asks again after a broken connection or a busy core. */
  async get(path: string, organisation?: string): Promise<Json> {
    for (let attempt = 0; ; attempt += 1) {
      const answer = await this.send(path, { organisation }).catch((error: Error) => error);
      const isLost = answer instanceof Error;
      if (!isLost && answer.status === 200 && answer.body !== undefined) return answer.body;
      const wait = isLost || answer.status >= 500 || answer.status === 429 ? this.pace.waits[attempt] : undefined;
      if (wait === undefined)
        throw new Error(`reading ${path.split('?')[0]} failed: ${isLost ? answer.message : refusalIn(answer)}`);
      await pause(wait);
    }
  }

  /** Every row, once. A list that keeps shifting between its pages is read in one answer. */
  async list<Row, Kept = Row>(path: string, options: ListOptions<Row, Kept> = {}): Promise<Kept[]> {
    const keep = (row: Json): Kept => (options.keep ? options.keep(row as Row) : (row as Kept));
    const paged = (await this.inPages(path, options, keep)) ?? (await this.inPages(path, options, keep));
    if (paged) return paged;
    const whole = await this.get(`${path}?${new URLSearchParams(options.query).toString()}`, options.organisation);
    if (!isList(whole)) throw new Error(`${path} is not the list that a core has there`);
    return whole.map(keep);
  }

  /** Each page starts with the last row of the one before. If it does not, rows have shifted, and this gives up. */
  private async inPages<Kept>(
    path: string,
    options: Omit<ListOptions<never, Kept>, 'keep'>,
    keep: (row: Json) => Kept,
  ): Promise<Kept[] | undefined> {
    const rows = new Map<string, Kept>();
    for (let last: string | undefined; ;) {
      const paging = { limit: String(this.pace.pageSize), offset: String(Math.max(0, rows.size - 1)) };
      const query = new URLSearchParams({ ...options.query, ...paging }).toString();
      const page = await this.get(`${path}?${query}`, options.organisation);
      if (!isObject(page) || !isList(page.results)) throw new Error(`${path} is not the list that a core has there`);
      if (last !== undefined && idOf(page.results[0]) !== last) return undefined;
      const fresh = page.results.slice(last === undefined ? 0 : 1);
      for (const row of fresh) {
        last = idOf(row);
        if (rows.has(last)) return undefined;
        rows.set(last, keep(row));
      }
      if (rows.size === page.count) return [...rows.values()];
      if (fresh.length === 0) return undefined;
      options.onPage?.(rows.size, Number(page.count));
    }
  }
}
