import { isUuid } from '@contract/api/json';
import { equals, isIn } from '../../engine/queries/conditions';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { defineView } from '../../engine/models/model';
import { defineOperation } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { admitToSecret, historyOfAccount } from './history';
import { EVERYBODY, SERVER_WIDE_TYPES } from './machines';
import { machineAccounts } from './models';

// These three ask in SQL what `claims.ts` answers for one link: does any record lead to this account?

const HAS_ASSET = sql`exists (select 1 from assets
  cross join accounts as link on link.asset = assets.id
  cross join system_users as holder on holder.id = link.systemuser
  where assets.org_id = machine_accounts.org_id and assets.ip = machine_accounts.address
    and coalesce(assets.domain, '') = machine_accounts.domain
    and case when holder.username_same_with_user
      then machine_accounts.username = ${EVERYBODY} or (machine_accounts.purpose != 'service'
        and exists (select 1 from users where users.username = machine_accounts.username))
      else machine_accounts.username = coalesce(nullif(link.username, ''), holder.username) end
    and machine_accounts.port = coalesce((select cast(substr(value, instr(value, '/') + 1) as integer)
      from json_each(assets.protocols) where value like holder.protocol || '/%'), 0))`;

const HAS_APPLICATION = sql`(machine_accounts.org_id, machine_accounts.address, machine_accounts.port,
    machine_accounts.domain, machine_accounts.username) in (
  select app.org_id, iif(has_host, attrs ->> 'host', app.id), iif(has_host, attrs ->> 'port', 0),
    iif(has_host, coalesce(app.domain, ''), ''), coalesce(nullif(link.username, ''), holder.username)
  from (select *, ${isIn('type', SERVER_WIDE_TYPES)} and coalesce(attrs ->> 'host', '') != '' as has_host
    from applications) as app
  join application_accounts as link on link.app = app.id
  join system_users as holder on holder.id = link.systemuser)`;

const HAS_GATEWAY = sql`exists (select 1 from gateways
  where gateways.org_id = machine_accounts.org_id and gateways.ip = machine_accounts.address
    and gateways.port = machine_accounts.port and machine_accounts.domain in ('', gateways.domain)
    and machine_accounts.username = gateways.username)`;

/** The accounts that no record leads to any more. Linking one again takes it off this list, with its secrets. */
export const retiredAccounts = defineView('retiredAccounts', machineAccounts, {
  rules: { list: admin, delete: admin },
  where: () => sql`not ${HAS_ASSET} and not ${HAS_APPLICATION} and not ${HAS_GATEWAY}`,
  derived: {
    name: computed(({ id }, context) => context.describe('machineAccounts', id)),
    address: computed(({ address }) => (isUuid(address) ? '' : address)),
    port: computed(({ port }) => port || null),
    provenance_display: displayOf('provenance'),
    ...organisationFields,
  },
  filters: { address: (address) => equals('machine_accounts.address', address) },
  search: ['username', 'machine_name', 'address'],
  order: 'machine_name,username',
});

export const retiredAccountHistory = defineOperation('retiredAccountHistory', {
  rule: admin,
  run(context) {
    const { id } = context.recordsOf(retiredAccounts).get(context.parameter('id'));
    const account = context.records('machineAccounts').get(id);
    admitToSecret(context, machineAccounts, account);
    return historyOfAccount(context, account);
  },
});
