import { ENDING_DAYS } from '@contract/access/grants';
import { parseWireTime } from '@contract/time/datetime';
import { type Check, listCheck, readIfShort } from '@kit/attention/check';

const DAY = 24 * 3_600_000;

const COLUMNS = {
  assetPermissions: 'name,users_amount,user_groups_amount,assets_amount,nodes_amount,from_ticket,date_expired',
  applicationPermissions: 'name,users_amount,user_groups_amount,applications_amount,from_ticket,date_expired',
};

const aboutToEnd = (resource: keyof typeof COLUMNS): Check =>
  listCheck({
    subject: 'dashboard:check.ending',
    access: { permission: 'admin' },
    text: `dashboard:concern.${resource}`,
    tone: 'warning',
    resource,
    filter: { is_ending: 'true', order: 'date_expired' },
    query: { columns: COLUMNS[resource] },
    async findOnCore({ send }) {
      const live = await readIfShort(send, resource, { is_valid: 1 });
      const limit = Date.now() + ENDING_DAYS * DAY;
      return live?.filter((rule) => (parseWireTime(rule.date_expired)?.toMillis() ?? Infinity) <= limit);
    },
  });

export default [aboutToEnd('assetPermissions'), aboutToEnd('applicationPermissions')];
