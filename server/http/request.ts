import type { FastifyRequest } from 'fastify';
import { IANAZone } from 'luxon';
import { normaliseAddress } from '@contract/access/addresses';
import { COOKIES } from '@contract/api/http';
import { chooseLanguage } from '@contract/text/language';
import type { Request } from '../engine/requests/context';
import { originOf } from './scheme';

/** A repeated key keeps its last value, as on a core. */
function singleValues(source: unknown): Record<string, string | undefined> {
  const entries = Object.entries(source as Record<string, string | string[] | undefined>);
  return Object.fromEntries(entries.map(([key, value]) => [key, Array.isArray(value) ? value.at(-1) : value]));
}

/** Checking a zone builds a formatter, which costs more than a whole small request. */
const knownZones = new Set(['UTC']);

function zoneOf(name: string | undefined): string {
  if (name && !knownZones.has(name) && knownZones.size < 2000 && IANAZone.isValidZone(name)) knownZones.add(name);
  return name && knownZones.has(name) ? name : 'UTC';
}

/** All but the body, which the route's own thread parses. */
export function readRequest(incoming: FastifyRequest, time: number): Request {
  const headers = singleValues(incoming.headers);
  const query = singleValues(incoming.query ?? {});
  const cookies = incoming.cookies ?? {};
  return {
    method: incoming.method,
    url: incoming.url,
    origin: originOf(incoming),
    parameters: singleValues(incoming.params ?? {}),
    query,
    headers,
    cookies,
    body: {},
    address: normaliseAddress(incoming.ip),
    language: chooseLanguage([
      query.language,
      cookies[COOKIES.language],
      ...(headers['accept-language']?.split(',') ?? []),
    ]),
    zone: zoneOf(headers['x-tz']),
    time,
  };
}
