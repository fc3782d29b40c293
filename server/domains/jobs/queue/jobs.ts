import { JOB_STATES } from '@contract/jobs/jobs';
import type { Context } from '../../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../../engine/models/derived';
import { createdBy, moment, now } from '../../../engine/fields/common';
import { choice, datetime, text } from '../../../engine/fields/scalars';
import { type Computed, defineModel, defineView } from '../../../engine/models/model';
import { admin, auditor, superAdmin } from '../../../engine/requests/rules';
import type { Stored } from '../../../engine/models/tables';
import { findReferenced } from '../../common/beyondScope';
import { masked, showsText } from '../../sessions/masking';

/** The seconds that a run took, or has taken so far. */
export const timeTaken: Computed<{ date_start: number | null; date_finished: number | null }, number> = computed(
  ({ date_start: start, date_finished: end }, context) => (start === null ? 0 : ((end ?? now(context)) - start) / 1000),
  'float',
);

const fields = {
  /** That of a batch command holds the command. */
  name: masked(text({ filter: true })),
  /** Each lane has workers of its own, so that users' long commands cannot hold up a password change. */
  lane: choice('jobLane', ['system', 'commands'], { filter: true }),
  state: choice('jobState', JOB_STATES, { filter: true, order: true }),
  /** Not a reference, so that the job outlives the user. Empty where a schedule started it. */
  starter: text({ hidden: true, initial: (context) => context.signedIn?.id ?? '' }),
  created_by: createdBy(),
  date_created: datetime({ readOnly: true, initial: now, order: true }),
  date_start: moment(),
  date_finished: moment(),
};

declare module '../../../engine/models/tables' {
  interface Tables {
    queuedJobs: typeof fields;
  }
}

export type StoredJob = Stored<'queuedJobs'>;

const queuedJobs = defineModel('queuedJobs', {
  scope: 'org',
  fields,

  indexes: [['state'], ['date_created']],
  search: [showsText('queuedJobs', 'name'), 'created_by'],
  order: '-date_created',
  describe: false,
});

/** The whole installation shares one queue. */
const jobs = defineView('jobs', queuedJobs, {
  scope: 'global',
  rules: { list: superAdmin },
  derived: {
    state_display: displayOf('state'),
    lane_display: displayOf('lane'),
    timedelta: timeTaken,
    ...organisationFields,
  },
});

export const jobModels = [queuedJobs, jobs];

/** An organisation's jobs are its admins' to see. A batch command is also for whoever ran it, and for the auditors. */
export function findVisibleJob(context: Context, id: string, purpose: 'read' | 'stop'): StoredJob | undefined {
  const job = findReferenced(context, 'queuedJobs', id);
  if (!job) return undefined;
  const home = context.within(job.org_id);
  if (admin.allows(home)) return job;
  const isConcerned = job.starter === context.caller.id || (purpose === 'read' && auditor.allows(home));
  return job.lane === 'commands' && isConcerned ? job : undefined;
}
