import {
  CLOUD_ATTRIBUTES,
  type CloudAttribute,
  type CloudProvider,
  findProvider,
  isRegionName,
} from '@contract/assets/cloud';
import { isObject, type JsonObject } from '@contract/api/json';
import type { Context } from '../../engine/requests/context';
import { invalidValue } from '../../engine/requests/errors';
import { type Field, type Fields, startingValue } from '../../engine/fields/field';
import { hostAddress, port } from '../../engine/fields/common';
import { secret, text } from '../../engine/fields/scalars';
import { parseFields } from '../../engine/records/input';
import { Secret } from '../../storage/vault';
import { explained, url } from '../settings/kinds';

export const isAws = (provider: CloudProvider): boolean => provider === 'aws_china' || provider === 'aws_international';

const line = text({ required: true, max: 128 });

export const regionName = ({ required }: { required: boolean }): Field<string> =>
  text({ required, max: 64, format: { test: isRegionName, message: 'cloud.region' } });

const optionalSecret = secret({ max: 4096 });

/** Required for a new account, while on a stored one an empty input keeps what is there. */
const hidden: Field<Secret | null> = { ...optionalSecret, options: { ...optionalSecret.options, required: true } };

const keyFile: Field<Secret | null> = {
  ...hidden,
  metadata: () => ({ type: 'string' }),
  parse(input, context) {
    if (!isObject(input)) throw invalidValue(context.t('invalid.object'));
    return secret().parse(JSON.stringify(input), context);
  },
};

const FIELDS: Record<CloudAttribute, Field> = {
  access_key_id: line,
  client_id: line,
  tenant_id: line,
  subscription_id: line,
  domain_name: line,
  username: line,
  sc_username: line,
  oc_username: line,
  access_key_secret: hidden,
  client_secret: hidden,
  password: hidden,
  sc_password: hidden,
  oc_password: hidden,
  host: hostAddress({ required: true }),
  port: port({ default: 443 }),
  api_endpoint: text({ required: true, max: 1024 }),
  service_account_key: keyFile,
};

export function shapeOf(provider: CloudProvider): Fields {
  return {
    ...Object.fromEntries(CLOUD_ATTRIBUTES[provider].map((name) => [name, FIELDS[name]])),
    ...(isAws(provider) && {
      region: explained(regionName({ required: false }), 'cloud.regionHint'),
      api_endpoint: explained(url({ max: 1024 }), 'cloud.endpointHint'),
    }),
  };
}

/** That of the addressed account, else the one in the query. */
export function requestedProvider(context: Context): CloudProvider | undefined {
  const addressed = context.records('cloudAccounts').find(context.parameter('id'));
  return addressed?.provider ?? findProvider(context.request.query.provider);
}

export const openSecrets = (sealed: Secret | null | undefined): Record<string, string | undefined> =>
  JSON.parse(sealed?.reveal() ?? '{}') as Record<string, string>;

export interface Attributes {
  attrs: JsonObject;
  /** All the secret ones, as one JSON object. */
  attrs_secrets: Secret | null;
}

/** Lays the submitted values over the stored ones. */
export function mergeAttributes(
  provider: CloudProvider,
  submitted: JsonObject,
  stored: Attributes | undefined,
  context: Context,
): Attributes {
  const shape = shapeOf(provider);
  const filled = Object.entries(submitted).filter(([name, value]) => !shape[name]?.secret || (value ?? '') !== '');
  const given = parseFields(shape, Object.fromEntries(filled), context, { partial: stored !== undefined });
  const plain = Object.entries(shape)
    .filter(([, field]) => !field.secret)
    .map(([name, field]) => [name, given[name] ?? stored?.attrs[name] ?? startingValue(field, context)]);
  // A pasted key often ends in a space or a line break, which no provider's keys hold.
  const secrets = Object.entries(given).flatMap(([name, value]) =>
    value instanceof Secret ? [[name, name.endsWith('password') ? value.reveal() : value.reveal().trim()]] : [],
  );
  return {
    attrs: Object.fromEntries(plain) as JsonObject,
    attrs_secrets:
      stored && secrets.length === 0
        ? stored.attrs_secrets
        : Secret.of(JSON.stringify({ ...openSecrets(stored?.attrs_secrets), ...Object.fromEntries(secrets) })),
  };
}
