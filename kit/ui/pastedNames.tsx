import { Button, Textarea } from '@fluentui/react-components';
import type { Row } from '@contract/api/json';
import { findByName } from '@store/lookup';
import type { Source } from '@store/send';
import { Modal } from './Modal';
import type { Tools } from './useTools';
import { withProgress } from './withProgress';

const MOST_NAMES = 2000;
/** Fewer are found before a progress dialog could be read. */
const FEW_NAMES = 20;
const AT_ONCE = 4;
const MOST_IN_A_TOAST = 5;

/** The records that each name stands for. Undefined when it was called off, or has failed and said so. */
export async function findPasted(
  names: readonly string[],
  source: Source & { searchAs?: string },
  tools: Tools,
): Promise<Map<string, Row[]> | undefined> {
  const { t, notify, reportFailure } = tools;
  if (names.length > MOST_NAMES)
    return void notify({ intent: 'error', text: t('paste.tooMany', { count: names.length, max: MOST_NAMES }) });
  const work = async (signal?: AbortSignal, onProgress?: (done: number) => void): Promise<Map<string, Row[]>> => {
    const found = new Map(names.map((name): [string, Row[]] => [name, []]));
    for (let start = 0; start < names.length; start += AT_ONCE) {
      await Promise.all(
        names
          .slice(start, start + AT_ONCE)
          .map(async (name) => found.set(name, await findByName(tools.send, source, name, source.searchAs))),
      );
      signal?.throwIfAborted();
      onProgress?.(Math.min(names.length, start + AT_ONCE));
    }
    return found;
  };
  return names.length > FEW_NAMES
    ? withProgress(tools, { title: t('paste.finding'), total: names.length, work })
    : work().catch((error: unknown) => void reportFailure(error));
}

/** Many names go in a dialog, from which they can be copied. */
export function nameMisses(
  names: readonly string[],
  why: 'paste.notFound' | 'paste.ambiguous',
  { dialogs, notify, t }: Tools,
): void {
  const title = t(why, { count: names.length });
  if (names.length > MOST_IN_A_TOAST)
    void dialogs.open((close) => (
      <Modal title={title} buttons={<Button onClick={() => close()}>{t('close')}</Button>} onClose={() => close()}>
        <Textarea readOnly rows={10} aria-label={title} value={names.join('\n')} />
      </Modal>
    ));
  else if (names.length > 0) notify({ intent: 'warning', text: t('pair', { name: title, value: names.join(', ') }) });
}
