import type { Verified } from '@contract/endpoints/assets';
import { statusBy } from '@kit/values/basicFormatters';

export const Connectivity = statusBy(
  { ok: 'good', failed: 'bad', unknown: 'unknown' },
  (row: Verified) => row.date_verified,
);
