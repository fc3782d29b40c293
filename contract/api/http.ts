export const API_VERSION = 'v2.16.3';
export const CONSOLE_BASE = '/ui';

export const HEADERS = { csrf: 'X-CSRFToken', organisation: 'X-JMS-ORG', zone: 'X-TZ' } as const;

export const COOKIES = {
  csrf: 'csrftoken',
  organisation: 'X-JMS-ORG',
  language: 'django_language',
  theme: 'gatehouseTheme',
} as const;

/** Pages that the server renders, outside the console. */
export const SERVER_PAGES = {
  login: '/core/auth/login/',
  logout: '/core/auth/logout/',
  mfa: '/core/auth/profile/mfa/',
  generateKey: '/core/auth/profile/pubkey/generate/',
  webTerminal: '/luna/',
  replay: '/luna/replay/:id',
  monitor: '/luna/monitor/:id',
  fileManager: '/koko/elfinder/sftp/',
} as const;

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE' | 'OPTIONS';

export type Parameters = Readonly<Record<string, string | number | undefined>>;

/** Fills the `:name` parts of a path. The remaining non-empty parameters become its query. */
export function buildUrl(template: string, parameters: Parameters = {}): string {
  const remaining = new Map(Object.entries(parameters));
  const path = template.replace(/:(\w+)/g, (_, name: string) => {
    const value = String(remaining.get(name) ?? '');
    // An empty or dotted segment would make the call address the parent collection.
    if (/^\.{0,2}$/.test(value)) throw new Error(`${template} needs a value for :${name}`);
    remaining.delete(name);
    return encodeURIComponent(value);
  });
  const query = new URLSearchParams();
  for (const [name, value] of remaining) {
    if (value !== undefined && value !== '') query.set(name, String(value));
  }
  const queryText = query.toString();
  return queryText ? `${path}?${queryText}` : path;
}

/** Whether a redirect target stays on this origin. Browsers read `\` as `/` and skip control characters. */
export function isLocalPath(target: string): boolean {
  return /^\/(?!\/)/.test(target) && !/[\\\p{Cc}]/u.test(target);
}

/** A configured link or image address, unless it could run script. */
export function safeUrl(target: string | null | undefined): string | undefined {
  return target && (/^https?:\/\//i.test(target) || isLocalPath(target)) ? target : undefined;
}
