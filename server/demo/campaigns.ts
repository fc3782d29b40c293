import { openNow } from '../domains/campaigns/opening';
import { DAY } from '../engine/fields/common';
import type { Context } from '../engine/requests/context';

/** An open campaign, with a queue for each owner. */
export function addCampaign(context: Context): void {
  const values = { name: 'Quarterly access review', is_quarterly: true, date_due: context.request.time + 14 * DAY };
  openNow(context.records('campaigns').create({ ...values, comment: 'Sample data' }), context);
}
