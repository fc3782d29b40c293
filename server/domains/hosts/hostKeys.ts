import { createHash } from 'node:crypto';
import type { HostKeyRow } from '@contract/endpoints/jobs';
import { contains, when } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { forbidden, refusal } from '../../engine/requests/errors';
import { createdAt, moment, port } from '../../engine/fields/common';
import { reference } from '../../engine/fields/relations';
import { choice, parseBoolean, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { parseBody } from '../../engine/records/input';
import { defineModel } from '../../engine/models/model';
import { presenter } from '../../engine/records/output';
import { defineOperation } from '../../engine/requests/route';
import { admin, superAdmin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { defineWrite } from '../../engine/work/writes';
import { sql } from '../../storage/sql';
import { addressOf, type Endpoint } from './failure';
import { noteOffer } from './keyAlert';

/** The types of a certificate, as one of a host key is `ssh-ed25519`. */
export const TLS_VOUCHED = 'tls-authority';
export const TLS_PINNED = 'tls-pinned';
/** What is on offer from a peer that had TLS and now has none. */
export const NO_TLS = 'none';

const fields = {
  service: choice('pinnedService', ['ssh', 'database', 'directory'], { filter: true }),
  address: text({ filter: true, order: true }),
  port: port(),
  /** Private addresses repeat, so the same one behind other gateways is another host. */
  domain: nullable(reference('domains')),
  key_type: text(),
  fingerprint: text(),
  offered_type: text({ hidden: true }),
  /** What the host last showed in place of the pinned key. */
  offered_fingerprint: text(),
  date_offered: moment(),
  date_created: createdAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    hostKeys: typeof fields;
  }
}

export const NO_OFFER = { offered_type: '', offered_fingerprint: '', date_offered: null };

type Pin = Stored<'hostKeys'>;

function stateOf({ key_type, offered_type }: Pin): HostKeyRow['state'] {
  if (offered_type) return offered_type === NO_TLS ? 'noTls' : 'changed';
  return key_type === TLS_VOUCHED ? 'vouched' : 'pinned';
}

/** Everybody's passwords go to the directory, whichever organisation lists its certificate. */
function checkMayChange({ service }: Pin, context: Context): void {
  if (service === 'directory' && !superAdmin.allows(context)) throw forbidden(context.t('hostKey.directory'));
}

function namesAt({ service, address: ip, port, domain }: Pin, context: Context): string[] {
  if (service === 'directory') return ['LDAP'];
  if (service === 'database') {
    const databases = context.records('applications').all(sql`attrs ->> 'host' = ${ip} collate nocase`);
    return databases.filter((app) => Number(app.attrs.port) === port && app.domain === domain).map(({ name }) => name);
  }
  const assets = context.records('assets').all({ ip, ...(domain && { domain }) });
  // Gateways themselves are reached directly.
  const gateways = domain ? [] : context.records('gateways').all({ ip, port });
  return [
    ...assets.filter(({ protocols }) => protocols.includes(`ssh/${port}`)).map(({ hostname }) => hostname),
    ...gateways.map(({ name }) => name),
  ];
}

export const hostKeys = defineModel('hostKeys', {
  scope: 'org',
  fields,
  derived: {
    hosts: computed((key, context) => namesAt(key, context.within(key.org_id))),
    is_changed: computed(({ offered_type }) => offered_type !== '', 'boolean'),
    state: computed(stateOf),
    domain_display: displayOf('domain'),
    ...organisationFields,
  },
  filters: { is_changed: (wanted, context) => when(parseBoolean(wanted, context), sql`offered_type != ''`) },
  indexes: [['org_id', 'address']],
  search: [
    'address',
    'fingerprint',
    'offered_fingerprint',
    (term) =>
      sql`address in (select ip from assets where assets.org_id = host_keys.org_id and ${contains('hostname', term)})`,
  ],
  order: '-date_offered,address',
  describe: ({ address, port, domain }) => addressOf({ host: address, port, domain }),
  rules: { list: admin, delete: admin },
  removing: checkMayChange,
  // A pin is no reason to keep an organisation that is otherwise empty.
  ignoreDuplicates: true,
});

export function pinnedKey(
  context: Context,
  { host, port, domain }: Endpoint,
  service: Pin['service'] = 'ssh',
): Pin | undefined {
  return context.records('hostKeys').first({ service, address: host, port, domain });
}

interface ShownKey {
  endpoint: Endpoint;
  type: string;
  fingerprint: string;
}

export const judgeHostKey = defineWrite(
  'judgeHostKey',
  (context, { endpoint, type, fingerprint }: ShownKey): boolean => {
    const records = context.records('hostKeys');
    const pinned = pinnedKey(context, endpoint);
    if (!pinned) {
      records.insert({
        address: endpoint.host,
        port: endpoint.port,
        domain: endpoint.domain,
        key_type: type,
        fingerprint,
      });
      return true;
    }
    if (pinned.fingerprint === fingerprint) return true;
    noteOffer(context, pinned, type, fingerprint);
    return false;
  },
);

/** Pins the first key that an endpoint shows. Any other is refused, and kept for an admin to look at. */
export async function trustsKey(context: Context, endpoint: Endpoint, key: Buffer): Promise<boolean> {
  const type = key.subarray(4, 4 + key.readUInt32BE(0)).toString();
  // As `ssh-keygen -l` prints it, which is what an admin compares it with.
  const fingerprint = `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
  if (endpoint.trusts) return endpoint.trusts({ type, fingerprint });
  if (pinnedKey(context, endpoint)?.fingerprint === fingerprint) return true;
  return judgeHostKey(context, { endpoint, type, fingerprint });
}

/** The caller names the key, so that they accept the one that they checked and not one that came since. */
export const acceptHostKey = defineOperation('acceptHostKey', {
  rule: admin,
  takes: { body: { fingerprint: text() } },
  run(context) {
    const records = context.records('hostKeys');
    const key = records.get(context.parameter('id'));
    checkMayChange(key, context);
    const { fingerprint } = parseBody({ fingerprint: text() }, context);
    if (!fingerprint || fingerprint !== key.offered_fingerprint)
      throw refusal(409, 'other_key', context.t('hostKey.notOffered'));
    return presenter(hostKeys, context)(records.update(key, { key_type: key.offered_type, fingerprint, ...NO_OFFER }));
  },
});
