import { type ApplicationCategory, type ApplicationType, REMOTE_APP_PATHS } from '@contract/assets/applications';
import type { Json, JsonObject } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import type { ApplicationAttributes } from '@contract/endpoints/applications';
import type { Context } from '../../engine/requests/context';
import { type Field, type Fields, startingValue } from '../../engine/fields/field';
import { clearable } from '../../engine/fields/clearable';
import { hostAddress, port } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { secret, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { parseFields } from '../../engine/records/input';
import { describeFields, findLabel } from '../../engine/requests/metadata';
import type { Secret } from '../../storage/vault';

const optionalText = (): Field<string | null> => nullable(text({ max: 128 }));
const password = (): Field<Secret | null> => clearable(secret({ max: 128 }));

/** The key is required, but null is accepted. */
function requiredOrNull(field: Field<string>): Field<string | null> {
  const accepting = nullable(field);
  return { ...accepting, parse: (input, context) => (input === null ? null : field.parse(input, context)) };
}

const database = (standardPort: number): Fields => ({
  host: requiredOrNull(hostAddress({ required: true })),
  port: port({ default: standardPort }),
  database: requiredOrNull(text({ required: true, max: 128 })),
});

const remoteApp = (path?: string): Fields => ({
  asset: reference('assets', { required: true }),
  path: text({ max: 128, default: path, required: path === undefined }),
});

const cluster: Fields = { cluster: requiredOrNull(text({ required: true, max: 1024 })) };

const BY_TYPE: Record<ApplicationType, Fields> = {
  mysql: database(3306),
  mariadb: database(3306),
  postgresql: database(5432),
  oracle: database(1521),
  k8s: cluster,
  chrome: {
    ...remoteApp(REMOTE_APP_PATHS.chrome),
    chrome_target: optionalText(),
    chrome_username: optionalText(),
    chrome_password: password(),
  },
  mysql_workbench: {
    ...remoteApp(REMOTE_APP_PATHS.mysql_workbench),
    mysql_workbench_ip: optionalText(),
    mysql_workbench_port: nullable(port()),
    mysql_workbench_name: optionalText(),
    mysql_workbench_username: optionalText(),
    mysql_workbench_password: password(),
  },
  vmware_client: {
    ...remoteApp(REMOTE_APP_PATHS.vmware_client),
    vmware_target: optionalText(),
    vmware_username: optionalText(),
    vmware_password: password(),
  },
  custom: {
    ...remoteApp(),
    custom_cmdline: optionalText(),
    custom_target: optionalText(),
    custom_username: optionalText(),
    custom_password: password(),
  },
};

const BY_CATEGORY: Record<ApplicationCategory, Fields> = {
  db: database(3306),
  remote_app: remoteApp(),
  cloud: cluster,
};

/** The shape that a request asks for: that of the addressed record, of its `type`, of its `category`, or none. */
function requestedShape(context: Context): Fields {
  const { type = '', category = '' } = context.request.query;
  const addressed = context.parameter('id') ? context.records('applications').find(context.parameter('id')) : undefined;
  const shapes = new Map<string, Fields>([...Object.entries(BY_TYPE), ...Object.entries(BY_CATEGORY)]);
  return shapes.get(addressed?.type ?? type) ?? shapes.get(category) ?? {};
}

export function describeAttributes(context: Context): FieldMetadata {
  const shape = requestedShape(context);
  const assetInfo: FieldMetadata = {
    type: 'field',
    required: false,
    read_only: true,
    label: findLabel('asset', context),
  };
  return {
    type: 'nested object',
    children: { ...(shape.asset ? { asset_info: assetInfo } : {}), ...describeFields(shape, context) },
  };
}

export function presentAttributes(stored: ApplicationAttributes & JsonObject, context: Context): ApplicationAttributes {
  const shape = Object.entries(requestedShape(context)).filter(([, field]) => !field.secret);
  const shown = Object.fromEntries(shape.map(([name]) => [name, stored[name] ?? null]));
  if (!('asset' in shown)) return shown;
  const asset = context.lookup('assets', stored.asset ?? '');
  return { ...shown, asset: asset?.id ?? null, asset_info: asset ? { id: asset.id, hostname: asset.hostname } : {} };
}

/** Lays the submitted values over the stored ones. The one password of a type is returned apart, to be encrypted. */
export function mergeAttributes(
  type: ApplicationType,
  submitted: JsonObject,
  stored: JsonObject | undefined,
  context: Context,
): { attrs: JsonObject; password?: Secret | null } {
  const given = parseFields(BY_TYPE[type], submitted, context, { current: stored, partial: stored !== undefined });
  const plain = Object.entries(BY_TYPE[type]).filter(([, field]) => !field.secret);
  const secretName = Object.keys(BY_TYPE[type]).find((name) => BY_TYPE[type][name]?.secret);
  const valueOf = (name: string, field: Field): unknown =>
    name in given ? given[name] : stored && name in stored ? stored[name] : startingValue(field, context);
  return {
    attrs: Object.fromEntries(plain.map(([name, field]) => [name, valueOf(name, field) as Json])),
    password: secretName === undefined ? undefined : (given[secretName] as Secret | null | undefined),
  };
}
