import { isHostName, isIpAddress } from '@contract/access/addresses';
import type { Json, JsonObject } from '@contract/api/json';
import type { Context } from '../../engine/requests/context';
import { type Field, type Fields, startingValue } from '../../engine/fields/field';
import { boolean, choice, text, type TextOptions } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseFields } from '../../engine/records/input';
import { Secret } from '../../storage/vault';

const setting = (options: TextOptions = {}): Field<string> => text({ required: true, max: 1024, ...options });
const key = (required = false): Field<string> => setting({ required, writeOnly: true, verbatim: true });

const ORIGIN = /^https?:\/\/[^\s/?#]+$/;

const bucket = {
  BUCKET: setting(),
  ACCESS_KEY: key(),
  SECRET_KEY: key(),
  ENDPOINT: setting({ format: { test: (address) => ORIGIN.test(address), message: 'storage.invalidEndpoint' } }),
};

/** What `meta` holds for each type of storage. */
const SETTINGS: Record<string, Fields> = {
  s3: bucket,
  ceph: bucket,
  oss: bucket,
  obs: {
    ...bucket,
    ENDPOINT: setting({ format: { test: (host) => isHostName(host) || isIpAddress(host), message: 'invalid.host' } }),
  },
  swift: { ...bucket, REGION: setting(), PROTOCOL: choice('scheme', ['http', 'https'], { default: 'http' }) },
  azure: {
    CONTAINER_NAME: setting(),
    ACCOUNT_NAME: setting(),
    ACCOUNT_KEY: key(true),
    ENDPOINT_SUFFIX: choice('azureSuffix', ['core.chinacloudapi.cn', 'core.windows.net'], {
      default: 'core.chinacloudapi.cn',
    }),
  },
  es: {
    HOSTS: list(
      text({
        required: true,
        format: {
          test: (address) => ORIGIN.test(address) && /:\d{1,5}$/.test(address),
          message: 'storage.invalidNode',
        },
      }),
      { required: true, min: 1 },
    ),
    INDEX: setting({ required: false, default: 'jumpserver' }),
    IGNORE_VERIFY_CERTS: boolean({ default: false }),
  },
};

export const settingsFor = (type = ''): Fields => (Object.hasOwn(SETTINGS, type) && SETTINGS[type]) || {};

export interface StoredSettings {
  meta: JsonObject;
  /** The write-only settings, as JSON. */
  keys: Secret | null;
}

/** Lays the given settings over the stored ones, and parts the keys from the rest. An empty key keeps the stored one. */
export function mergeSettings(
  type: string,
  given: JsonObject,
  stored: StoredSettings | undefined,
  context: Context,
): StoredSettings {
  const fields = settingsFor(type);
  const storedKeys = stored?.keys?.reveal() ?? '{}';
  const changes = Object.entries(given).filter(([name, value]) => value || !fields[name]?.options.writeOnly);
  const input = { ...stored?.meta, ...(JSON.parse(storedKeys) as JsonObject), ...Object.fromEntries(changes) };
  const values = parseFields(fields, input, context);
  const part = (isSecret: boolean): JsonObject =>
    Object.fromEntries(
      Object.entries(fields)
        .filter(([, { options }]) => Boolean(options.writeOnly) === isSecret)
        .map(([name, field]) => [name, (values[name] ?? startingValue(field, context)) as Json]),
    );
  const keys = JSON.stringify(part(true));
  return { meta: part(false), keys: keys === storedKeys ? (stored?.keys ?? null) : Secret.of(keys) };
}
