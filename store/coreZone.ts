import { CORE_CLOCK_PATH, measureZone, type ServerZone } from '@contract/time/zones';
import { REQUEST_TIMEOUT } from './baseQuery';
import { downloadFile } from './files';
import type { Send } from './send';

/** Whoever serves the page fills this in. Some web servers leave the placeholder, which no zone's name resembles. */
function givenZone(): string | undefined {
  const content = document.querySelector<HTMLMetaElement>('meta[name="core-zone"]')?.content;
  return content && !content.startsWith('_') ? content : undefined;
}

/** A core that cannot be asked has no known zone, and the screens that need one say so. */
export async function learnCoreZone(send: Send): Promise<ServerZone | undefined> {
  const name = givenZone();
  if (name) return { name, label: name };
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT);
  const answer = await send(downloadFile, { url: CORE_CLOCK_PATH, signal }).catch(() => undefined);
  return answer && measureZone(answer.headers.get('content-disposition') ?? '', answer.headers.get('date') ?? '');
}
