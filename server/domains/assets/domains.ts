import { isIn } from '../../engine/queries/conditions';
import { computed, organisationFields } from '../../engine/models/derived';
import { clearable } from '../../engine/fields/clearable';
import { createdAt, createdBy, hostAddress, port, recordName, updatedAt } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { boolean, choice, text } from '../../engine/fields/scalars';
import { list, nullable, transient } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import { followGateway, followOutOfDomain } from '../secrets/moves';
import { checkPrivateKey, credentialFields } from './credentials';

const domainFields = {
  name: recordName(),
  /** Each asset holds its own domain, so this is written through to them. */
  assets: transient({ ...list(reference('assets')), metadata: () => ({ type: 'field' as const }) }),
  comment: text(),
  date_created: createdAt(),
};

const gatewayFields = {
  name: recordName(),
  ip: hostAddress({ required: true, filter: true }),
  port: port({ default: 22 }),
  protocol: choice('protocol', ['ssh'], { default: 'ssh' }),
  domain: reference('domains', { required: true, filter: true }),
  username: text({ max: 128, filter: true }),
  ...credentialFields,
  password: clearable(credentialFields.password),
  private_key: clearable(credentialFields.private_key),
  is_active: boolean({ default: true }),
  is_connective: boolean({ readOnly: true }),
  comment: nullable(text({ max: 128 })),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(128),
};

declare module '../../engine/models/tables' {
  interface Tables {
    domains: typeof domainFields;
    gateways: typeof gatewayFields;
  }
}

export const domains = defineModel('domains', {
  scope: 'org',
  fields: domainFields,
  derived: {
    assets: computed(({ id }, context) => context.records('assets').ids({ domain: id })),
    asset_count: computed(({ id }, context) => context.records('assets').count({ domain: id })),
    application_count: computed(({ id }, context) => context.records('applications').count({ domain: id })),
    gateway_count: computed(({ id }, context) => context.records('gateways').count({ domain: id })),
    ...organisationFields,
  },
  unique: [['name']],
  mini: ['name'],
  search: ['name'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  saved({ record: { id }, values }, context) {
    if (!values.assets) return;
    const assets = context.records('assets');
    const wanted = new Set(values.assets);
    for (const asset of assets.all({ domain: id })) {
      if (!wanted.delete(asset.id)) assets.update(asset, { domain: null });
    }
    for (const asset of assets.all(isIn('assets.id', [...wanted]))) assets.update(asset, { domain: id });
  },
  removing: ({ id }, context) => followOutOfDomain(context, id),
});

export const gateways = defineModel('gateways', {
  scope: 'org',
  fields: gatewayFields,
  derived: organisationFields,
  unique: [['name']],
  search: ['name', 'ip', 'username'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check: ({ values, record }, context) => checkPrivateKey(values.private_key, record, context),
  saved({ existing, record }, context) {
    if (existing) followGateway(context, existing, record);
  },
});
