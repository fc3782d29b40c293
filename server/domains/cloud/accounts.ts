import { CLOUD_PROVIDERS } from '@contract/assets/cloud';
import { type JsonObject, sameValue } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import { CloudError, type Ec2Access, listRegions } from '../../adapters/ec2';
import type { Context } from '../../engine/requests/context';
import { displayOf, organisationFields } from '../../engine/models/derived';
import { Faults, forbidden, invalidField, unavailable } from '../../engine/requests/errors';
import { createdAt, createdBy, recordName } from '../../engine/fields/common';
import { boolean, choice, secret, text } from '../../engine/fields/scalars';
import { dictionary, nullable } from '../../engine/fields/structures';
import { describeFields } from '../../engine/requests/metadata';
import { defineModel } from '../../engine/models/model';
import { defineOperation, Reply, type Route } from '../../engine/requests/route';
import { admin, everyVerb } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { isAws, mergeAttributes, openSecrets, requestedProvider, shapeOf } from './attributes';

const provider = choice('cloudProvider', CLOUD_PROVIDERS, { required: true, filter: true });

function describeProvider(context: Context): FieldMetadata {
  const requested = requestedProvider(context);
  const help = requested && !isAws(requested) ? context.t('cloud.storedOnly') : undefined;
  return { ...provider.metadata(context), help_text: help };
}

function describeAttributes(context: Context): FieldMetadata {
  const requested = requestedProvider(context);
  return {
    type: 'nested object',
    children: describeFields(requested ? shapeOf(requested) : {}, context, 'cloudAccounts'),
  };
}

/** Of all the providers' `attrs`, the server reads only these. */
type AwsAttributes = JsonObject & { access_key_id?: string; api_endpoint?: string; region?: string };

const fields = {
  name: recordName(),
  provider: { ...provider, metadata: describeProvider },
  attrs: { ...dictionary<AwsAttributes>({ required: true }), metadata: describeAttributes },
  attrs_secrets: secret({ hidden: true }),
  /** What the last test or sync found. Null until there has been one with the present credentials. */
  validity: nullable(boolean({ readOnly: true })),
  comment: text(),
  date_created: createdAt(),
  created_by: createdBy(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    cloudAccounts: typeof fields;
  }
}

export type CloudAccount = Stored<'cloudAccounts'>;

export const cloudAccounts = defineModel('cloudAccounts', {
  scope: 'org',
  fields,
  derived: { provider_display: displayOf('provider'), ...organisationFields },
  unique: [['name']],
  search: ['name', 'comment'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(admin),
  check({ values, existing, record }, context) {
    if (existing && existing.provider !== record.provider)
      throw invalidField('provider', context.t('cloud.providerIsFixed'));
    const faults = new Faults();
    const merged = faults.attempt('attrs', () =>
      mergeAttributes(record.provider, values.attrs ?? {}, existing, context),
    );
    faults.throwIfAny();
    const isSame = merged?.attrs_secrets === existing?.attrs_secrets && sameValue(merged?.attrs, existing?.attrs);
    return isSame ? merged : { ...merged, validity: null };
  },
  removing({ id }, context) {
    const count = context.records('syncTasks').count({ account: id });
    if (count > 0) throw forbidden(context.t('cloud.accountInUse', { count }));
  },
});

export function requireSupport(account: CloudAccount, { request, t }: Context): void {
  const name = choiceName(request.language, 'cloudProvider', account.provider);
  if (!isAws(account.provider)) throw unavailable(t('cloud.unsupported', { name }));
}

export function accessTo(
  account: CloudAccount,
  context: Context,
  signal = context.services.background.signal,
): Ec2Access {
  requireSupport(account, context);
  return {
    account: {
      keyId: account.attrs.access_key_id ?? '',
      secret: openSecrets(account.attrs_secrets).access_key_secret ?? '',
      isChina: account.provider === 'aws_china',
      endpoint: account.attrs.api_endpoint ?? '',
      region: account.attrs.region ?? '',
    },
    allowed: context.services.dialOnly,
    signal,
  };
}

async function regionsOf(accountId: string, context: Context): Promise<string[] | Reply> {
  try {
    return await listRegions(accessTo(context.records('cloudAccounts').get(accountId), context));
  } catch (error) {
    if (error instanceof CloudError)
      return new Reply(400, { error: context.t('cloud.failed', { cause: error.message }) });
    throw error;
  }
}

export const accountOperations: Route[] = [
  defineOperation('testCloudAccount', {
    rule: admin,
    prepare: (context) => regionsOf(context.parameter('id'), context),
    run(context, regions) {
      const accounts = context.records('cloudAccounts');
      accounts.set(accounts.get(context.parameter('id')), { validity: !(regions instanceof Reply) });
      return regions instanceof Reply ? regions : { msg: context.t('done') };
    },
  }),
  defineOperation('cloudRegions', {
    rule: admin,
    async prepare(context) {
      const { account_id: accountId } = context.request.query;
      return accountId ? regionsOf(accountId, context) : [];
    },
    run({ request }, regions) {
      if (regions instanceof Reply) return regions;
      const search = request.query.search?.toLowerCase() ?? '';
      return { regions: regions.filter((id) => id.includes(search)).map((id) => ({ id, name: id })) };
    },
  }),
];
