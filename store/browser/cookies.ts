export function readCookie(name: string): string | undefined {
  const pair = document.cookie.split('; ').find((each) => each.startsWith(`${name}=`));
  return pair?.slice(name.length + 1) || undefined;
}

/** Without `days` it lasts until the browser closes. */
export function writeCookie(name: string, value: string, days?: number): void {
  const lifetime = days === undefined ? '' : `; max-age=${days * 24 * 60 * 60}`;
  const secure = location.protocol === 'https:' ? '; secure' : '';
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; samesite=lax${lifetime}${secure}`;
}
