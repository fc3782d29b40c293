import { describeFailure, HOSTS_AT_ONCE, type Job } from './queue';
import type { Context } from '../../../engine/requests/context';
import { refusal } from '../../../engine/requests/errors';
import { inParallel } from '../../../engine/work/slots';

const HOUR = 3_600_000;

/** A job's targets are stored in one write, which others wait for. At ten at a time, so many take hours anyway. */
export const MOST_TARGETS = 100_000;

export function refuseTooManyTargets(total: number, { t }: Context): void {
  if (total > MOST_TARGETS) throw refusal(413, 'too_large', t('job.tooManyTargets', { total, max: MOST_TARGETS }));
}

/** Long enough for every host to use up its own time-outs. */
export const timeLimitFor = (targets: number): number => HOUR + Math.ceil(targets / HOSTS_AT_ONCE) * 60_000;

interface TargetWork<Target> {
  label(target: Target): string;
  /** May resolve with a remark for the log. */
  work(target: Target): Promise<string | void>;
  /** `failure` is undefined after a success. */
  ended?(target: Target, failure: string | undefined): void;
}

/** Works on several targets at once, and logs how each ended. One's failure does not hold up the others. */
export async function forEachTarget<Target>(
  { context, signal, log }: Job,
  targets: Iterable<Target>,
  steps: TargetWork<Target>,
): Promise<boolean> {
  let succeeded = 0;
  let failed = 0;
  await inParallel(targets, HOSTS_AT_ONCE, signal, async (target) => {
    const name = steps.label(target);
    let failure: string | undefined;
    try {
      const remark = await steps.work(target);
      succeeded += 1;
      log.line(`✓ ${remark ? context.t('job.remark', { name, remark }) : name}`, 'success');
    } catch (error) {
      failed += 1;
      failure = describeFailure(error, context);
      log.line(`✗ ${context.t('job.remark', { name, remark: failure })}`, 'failure');
    }
    steps.ended?.(target, failure);
  });
  log.line(context.t('job.summary', { succeeded, failed }), 'heading');
  return failed === 0;
}
