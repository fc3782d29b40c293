import { DateTime } from 'luxon';
import { parseWireTime } from '@contract/time/datetime';
import { tapRequests } from './console';
import { fileHeaders } from './coreClock';

const BARE = 'yyyy-MM-dd HH:mm:ss';
const PERIOD = ['apply_date_start', 'apply_date_expired'];

const changed = async (answer: Promise<Response>, change) => Response.json(change(await (await answer).json()));

/** From now on the embedded server says that it is in this zone. */
export const claimZone = (zone: string) =>
  tapRequests((request, send) =>
    request.url.includes('/settings/public/')
      ? changed(send(request), ({ data }) => ({ data: { ...data, GATEHOUSE: { ...data.GATEHOUSE, zone } } }))
      : undefined,
  );

/**
 * From now on the server treats time as a core in `zone` does. It keeps a ticket's period bare, by the clock of the
 * zone that was last asked for, and grants it by its own.
 */
export function poseAsCoreIn(zone: string, { tellsClock = true } = {}) {
  let lastAsked = 'America/Los_Angeles';
  const withPeriod = (ticket, change) => ({
    ...ticket,
    granted: undefined,
    meta: { ...ticket.meta, ...Object.fromEntries(PERIOD.map((name) => [name, change(ticket.meta[name])])) },
  });
  const bare = (time: string, by: string) => parseWireTime(time, by).toFormat(BARE);
  return tapRequests((request, send) => {
    const { url, method, headers } = request;
    lastAsked = headers.get('x-tz') ?? lastAsked;
    if (url.includes('/settings/public/?format=csv'))
      return Promise.resolve(new Response('', { headers: tellsClock ? fileHeaders(zone) : {} }));
    if (url.includes('/settings/public/'))
      return changed(send(request), ({ data }) => ({ data: { ...data, GATEHOUSE: undefined } }));
    if (url.includes('/tickets/open/')) {
      const misread = (time: string) => DateTime.fromFormat(bare(time, lastAsked), BARE, { zone }).toISO();
      return request
        .json()
        .then((body) => send(url, { method, headers, body: JSON.stringify(withPeriod(body, misread)) }));
    }
    if (method !== 'GET' || !/tickets\/tickets\/[\w-]{36}\//.test(url)) return undefined;
    return changed(send(request), (ticket) => withPeriod(ticket, (time) => bare(time, zone)));
  });
}

/** As `--core-zone` does, until the end of the test. */
export function giveCoreZone(zone: string) {
  const tag = Object.assign(document.createElement('meta'), { name: 'core-zone', content: zone });
  document.head.append(tag);
}

afterEach(() => document.querySelector('meta[name="core-zone"]')?.remove());
