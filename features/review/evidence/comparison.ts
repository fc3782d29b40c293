import { NotEvidence, type Seal } from '@spreadsheets/evidence/head';
import type { Scope } from '@spreadsheets/evidence/scope';
import { inCommonScope } from './file/commonScope';
import { type Change, Differences } from './file/differences';
import { type Evidence, readEvidence } from './file/read';

export type Side = 'first' | 'second';
export type Fault = NotEvidence['fault'] | 'unreadable';
export type ReadingStep = { share: number } | { seal: Seal } | { fault: Fault };

export interface Outcome {
  counts: Record<Change, number>;
  /** What was compared. */
  scope: Scope;
}

/** Two files in the worker. The page asks for each step of reading, so it shows progress, and stops by not asking. */
export class Comparison {
  private readonly readings = new Map<Side, ReturnType<typeof readEvidence>>();
  private readonly files = new Map<Side, Evidence>();

  /** Without a file, it forgets the one on that side. */
  open(side: Side, file?: Blob): void {
    this.files.delete(side);
    if (file) this.readings.set(side, readEvidence(file));
    else this.readings.delete(side);
  }

  async readOn(side: Side): Promise<ReadingStep> {
    const reading = this.readings.get(side);
    try {
      const step = await reading?.next();
      // Another file may have been chosen meanwhile.
      if (!step || this.readings.get(side) !== reading) return { share: 0 };
      if (!step.done) return { share: step.value };
      this.files.set(side, step.value);
      return { seal: step.value.seal };
    } catch (error) {
      return { fault: error instanceof NotEvidence ? error.fault : 'unreadable' };
    }
  }

  /** Undefined where the files have no scope in common. */
  compare(): { differences: Differences; scope: Scope } | undefined {
    const first = this.files.get('first');
    const second = this.files.get('second');
    const common = first && second && inCommonScope(first, second);
    return common && { differences: new Differences(common.earlier, common.later), scope: common.scope };
  }
}
