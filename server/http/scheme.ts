import type { FastifyRequest } from 'fastify';

export type Addressed = Pick<FastifyRequest, 'protocol' | 'host' | 'headers'>;

const LOOPBACK_HOST = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost\.?)(:\d+)?$/i;

function proxySaysHttps({ headers }: Addressed): boolean {
  // In a chain of proxies the first entry is the client's own connection.
  const [forwarded = ''] = (headers.forwarded ?? '').split(',');
  return /^\s*https\b/i.test(String(headers['x-forwarded-proto'])) || /\bproto="?https\b/i.test(forwarded);
}

function browserSaysHttps({ headers, host }: Addressed): boolean {
  const site = headers['sec-fetch-site'];
  const page = URL.parse(headers.origin ?? '') ?? URL.parse(headers.referer ?? '');
  if (page && (site === 'same-origin' || page.host === host)) return page.protocol === 'https:';
  // Browsers send this header over HTTPS and to loopback, and nowhere else.
  return site !== undefined && !LOOPBACK_HOST.test(host);
}

/**
 * Whether the client's own connection is HTTPS. Unlike its address, this is believed from anybody: a false claim only
 * gets its sender cookies that it cannot send back.
 */
export function isHttps(incoming: Addressed): boolean {
  return incoming.protocol === 'https' || proxySaysHttps(incoming) || browserSaysHttps(incoming);
}

export const originOf = (incoming: Addressed): string => `${isHttps(incoming) ? 'https' : 'http'}://${incoming.host}`;
