import { statusBy } from '@kit/values/basicFormatters';

export const Connectivity = statusBy({ ok: 'good', failed: 'bad', unknown: 'unknown' }, 'date_verified');
