import { once } from 'node:events';
import type { PackProgress } from '@contract/endpoints/auditPack';
import type { Context } from '../../engine/requests/context';
import { defineOperation } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';

export const TELLING_INTERVAL = 400;

const LONGEST_WAIT = 2000;

/** With the caller in its name, nobody can follow another's pack. */
export const progressEvent = ({ caller }: Context, job: string): string => `auditPack:${caller.id}:${job}`;

export const auditPackProgress = defineOperation('auditPackProgress', {
  rule: auditor,
  // The events of every thread arrive there.
  thread: 'main',
  async prepare(context): Promise<Partial<PackProgress>> {
    const { job } = context.request.query;
    if (!job) return {};
    const signal = AbortSignal.timeout(LONGEST_WAIT);
    const told = once(context.services.events, progressEvent(context, job), { signal });
    return told.then(
      ([progress]) => progress as PackProgress,
      () => ({}),
    );
  },
  run: (_, progress) => progress,
});
