import { HEADERS } from '@contract/api/http';
import { FORMATS } from '@spreadsheets/limits';
import { LARGEST_PAGE } from '../../engine/queries/listQuery';
import type { Translate } from '../../engine/requests/texts';
import { SESSION_COOKIE } from '../identity/signIns';
import { type ApiDocument, asJson, type Parameter, referTo, type Response, type Schema, TEXT } from './document';

export const ERRORS = {
  400: 'invalid',
  401: 'notSignedIn',
  403: 'forbidden',
  404: 'notFound',
  429: 'tooFast',
} as const;

export const SHARED_FILTERS = ['id', 'ids', 'spm', 'search', 'date_from', 'date_to'] as const;

/** What many operations share. */
export function sharedComponents(t: Translate): ApiDocument['components'] {
  const inQuery = (
    name: (typeof SHARED_FILTERS)[number] | 'limit' | 'offset' | 'format',
    schema: Schema,
  ): Parameter => ({ name, in: 'query', description: t(`reference.parameter.${name}`), schema });
  const errors = Object.values(ERRORS).map((name): [string, Response] => [
    name,
    {
      description: t(`reference.error.${name}`),
      content: asJson(referTo('schemas', name === 'invalid' ? 'Faults' : 'Refusal')),
    },
  ]);
  return {
    schemas: {
      Refusal: { type: 'object', properties: { detail: TEXT, code: TEXT } },
      Faults: { description: t('reference.error.invalid') },
    },
    parameters: {
      organisation: {
        name: HEADERS.organisation,
        in: 'header',
        description: t('reference.parameter.organisation'),
        schema: TEXT,
      },
      zone: { name: HEADERS.zone, in: 'header', description: t('reference.parameter.zone'), schema: TEXT },
      limit: inQuery('limit', { type: 'integer', minimum: 1, maximum: LARGEST_PAGE }),
      offset: inQuery('offset', { type: 'integer', minimum: 0 }),
      format: inQuery('format', { ...TEXT, enum: ['json', ...FORMATS] }),
      ...Object.fromEntries(SHARED_FILTERS.map((name) => [name, inQuery(name, TEXT)])),
    },
    responses: Object.fromEntries(errors),
    securitySchemes: {
      token: { type: 'http', scheme: 'bearer', description: t('reference.security.token') },
      apiKey: { type: 'apiKey', in: 'header', name: 'Authorization', description: t('reference.security.apiKey') },
      browser: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE, description: t('reference.security.browser') },
      metricsToken: { type: 'http', scheme: 'bearer', description: t('reference.security.metricsToken') },
    },
  };
}
