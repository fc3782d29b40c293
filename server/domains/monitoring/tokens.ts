import { matchesAddress } from '@contract/access/addresses';
import { createdAt, createdBy, recordName } from '../../engine/fields/common';
import { text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { parseBody } from '../../engine/records/input';
import { presenter } from '../../engine/records/output';
import { created, defineOperation } from '../../engine/requests/route';
import { type Rule, superAdmin } from '../../engine/requests/rules';
import { randomToken, signInId } from '../identity/signIns';
import { settingsOf } from '../settings/values';

/** It tells whoever finds a token what it is for. */
const PREFIX = 'gatehouse_metrics_';

const fields = {
  name: recordName(),
  /** Only the hash is kept, so a copy of the database holds no token. */
  digest: text({ hidden: true }),
  created_by: createdBy(),
  date_created: createdAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    metricsTokens: typeof fields;
  }
}

/** A token belongs to no user, so it outlasts whoever made it, and no other route knows it. */
export const metricsTokens = defineModel('metricsTokens', {
  scope: 'global',
  fields,
  unique: [['name']],
  search: ['name'],
  order: 'name',
  describe: ({ name }) => name,
  rules: { read: superAdmin, delete: superAdmin },
});

export const createMetricsToken = defineOperation('createMetricsToken', {
  rule: superAdmin,
  takes: { body: { name: fields.name } },
  run(context) {
    const { name } = parseBody({ name: fields.name }, context);
    const token = PREFIX + randomToken();
    const records = context.records('metricsTokens');
    const record = records.create({ name });
    records.set(record, { digest: signInId(token) });
    return created({ ...presenter(metricsTokens, context)(record), token });
  },
});

export const scraper: Rule = {
  ...superAdmin,
  name: 'scraper',
  acceptsToken(context) {
    const { headers, address } = context.request;
    const token = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
    if (!token || matchesAddress(settingsOf(context).SECURITY_LOGIN_IP_BLACK_LIST, address)) return false;
    return context.records('metricsTokens').count({ digest: signInId(token) }) > 0;
  },
};
