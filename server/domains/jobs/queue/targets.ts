import { describeFailure, HOSTS_AT_ONCE, type Job } from './queue';
import { inParallel } from '../../../engine/work/slots';

const HOUR = 3_600_000;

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
  targets: readonly Target[],
  steps: TargetWork<Target>,
): Promise<boolean> {
  let failed = 0;
  await inParallel(targets, HOSTS_AT_ONCE, signal, async (target) => {
    const name = steps.label(target);
    let failure: string | undefined;
    try {
      const remark = await steps.work(target);
      log.line(`✓ ${remark ? context.t('job.remark', { name, remark }) : name}`, 'success');
    } catch (error) {
      failed += 1;
      failure = describeFailure(error, context);
      log.line(`✗ ${context.t('job.remark', { name, remark: failure })}`, 'failure');
    }
    steps.ended?.(target, failure);
  });
  log.line(context.t('job.summary', { succeeded: targets.length - failed, failed }), 'heading');
  return failed === 0;
}
