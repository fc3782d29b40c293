import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { createGunzip, gzipSync } from 'node:zlib';
import { actorName } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';
import { defineOperation, download, noContent, type Route } from '../../engine/requests/route';
import { admin, auditor } from '../../engine/requests/rules';
import { defineWrite } from '../../engine/work/writes';
import { retireMessages } from '../messages/siteMessages';
import { appendEvent } from '../trail/events';
import { signEvidence } from './evidence';
import { type Campaign, reviewedBy } from './queues';
import { QUEUE_PAGE, remind } from './reminders';

const addressed = (context: Context): Campaign => context.records('campaigns').get(context.parameter('id'));

function requireState(campaign: Campaign, states: Campaign['state'][], { t }: Context): void {
  if (!states.includes(campaign.state)) throw refusal(409, 'campaign_not_open', t('campaign.notOpen'));
}

const stopDeciding = defineWrite('stopDeciding', (context, id: string) => {
  const campaigns = context.records('campaigns');
  const campaign = campaigns.get(id);
  requireState(campaign, ['open', 'closing'], context);
  if (campaign.state === 'closing') return;
  campaigns.update(campaign, { state: 'closing', date_closed: context.request.time, closed_by: actorName(context) });
  const reviewers = context
    .records('reviewQueues')
    .all({ campaign: id })
    .flatMap((queue) => queue.reviewers);
  const finished = [...new Set(reviewers)].filter((user) => !context.records('reviewItems').any(reviewedBy(user)));
  retireMessages(context, finished, QUEUE_PAGE);
});

const keepEvidence = defineWrite('keepEvidence', (context, file: { id: string; packed: string; sha256: string }) => {
  const campaign = context.records('campaigns').get(file.id);
  // Two admins may have closed it at once.
  if (campaign.state === 'closed') return;
  context.records('reviewEvidence').insert({ campaign: campaign.id, packed: file.packed });
  context.records('campaigns').set(campaign, { state: 'closed' });
  appendEvent(context, 'campaign', { id: campaign.id, name: campaign.name, sha256: file.sha256 });
});

export const closingWrites = [stopDeciding, keepEvidence];

// A reader makes the file, which may be tens of megabytes, so that no write waits for it.
const closeCampaign = defineOperation('closeCampaign', {
  rule: admin,
  thread: 'reader',
  async prepare(context) {
    const id = context.parameter('id');
    await stopDeciding(context, id);
    const file = Buffer.from(context.transaction((now) => signEvidence(addressed(now), now)));
    const sha256 = createHash('sha256').update(file).digest('hex');
    await keepEvidence(context, { id, packed: gzipSync(file).toString('base64'), sha256 });
  },
  run: noContent,
});

const campaignEvidence = defineOperation('campaignEvidence', {
  rule: auditor,
  gives: 'application/json',
  run(context) {
    const { id, name } = addressed(context);
    const stored = context.records('reviewEvidence').any({ campaign: id });
    if (!stored) throw refusal(409, 'campaign_not_closed', context.t('campaign.closeFirst'));
    const file = Readable.from([Buffer.from(stored.packed, 'base64')]).pipe(createGunzip());
    return download(`${name}.json`, 'application/json', file);
  },
});

const remindReviewers = defineOperation('remindReviewers', {
  rule: admin,
  run(context) {
    const campaign = addressed(context);
    requireState(campaign, ['open'], context);
    remind(campaign, context);
    return noContent();
  },
});

export const campaignRoutes: Route[] = [closeCampaign, campaignEvidence, remindReviewers];
