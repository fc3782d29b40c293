import { addTo } from '@contract/access/coverage';
import { reviewedActionsOf } from '@contract/access/grants';
import type { Json, JsonObject } from '@contract/api/json';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { usesKnownSince } from '../sessions/lastUses';
import { signDocument } from '../trail/documents';
import { type Campaign, inCampaign, partOf, reviewersOf } from './queues';
import type { Item, Part } from './tables';
import { Uses } from './uses';

const ITEMS_AT_ONCE = 2000;

const iso = (time: number): string => new Date(time).toISOString();

function* itemsOf({ id }: Campaign, context: Context): Generator<Item> {
  const records = context.records('reviewItems');
  const ids = context.services.database.column(sql`${records.select('id', inCampaign(id))} order by id`).map(String);
  for (let at = 0; at < ids.length; at += ITEMS_AT_ONCE)
    yield* records.reloadAll(ids.slice(at, at + ITEMS_AT_ONCE)) as unknown as Item[];
}

/** What is empty is left out, since there may be 100,000 of these. */
function entryOf(item: Item, uses: Uses, context: Context): JsonObject {
  const { username, through, decision, steps } = item;
  const isUndecided = decision === 'undecided';
  const used = isUndecided ? uses.ofPart(partOf(item, context), item.user_id) : item.date_used;
  const waitedFor = (): string =>
    reviewersOf(item, context)
      .map((id) => context.lookup('users', id)?.username ?? id)
      .join(' ');
  return {
    username,
    ...(through && { through }),
    last_used: used === null ? null : iso(used),
    decision,
    ...(isUndecided && { waited_for: waitedFor() }),
    ...(steps.length > 0 && { steps: steps.map((step) => ({ ...step, time: iso(step.time) })) }),
  };
}

function accessOf(part: Part, people: Json[]): JsonObject {
  const { rule, rule_id, kind, hosts, excepted, system_users } = part;
  const terms = { system_users, actions: reviewedActionsOf(part.actions), ends: iso(part.date_expired) };
  return { rule, rule_id, kind, hosts, except: excepted, ...terms, people };
}

/** The signed file of a campaign in which nothing can be decided any more. Its words are English, for any auditor. */
export function signEvidence(campaign: Campaign, context: Context): string {
  const uses = new Uses(context);
  const counts = { keep: 0, revoke: 0, undecided: 0 };
  const people = new Map<string, JsonObject>();
  const entries = new Map<number, JsonObject[]>();
  for (const item of itemsOf(campaign, context)) {
    const { user_id: id, name, username, mfa } = item;
    counts[item.decision] += 1;
    if (!people.has(id)) people.set(id, { id, username, name, mfa });
    addTo(entries, item.part, entryOf(item, uses, context));
  }
  const { id, name, org_id, covers, nodes, user_groups, created_by, closed_by } = campaign;
  const organisation = context.describe('organisations', org_id);
  const isWhole = nodes.length + user_groups.length === 0;
  const parts = context.records('reviewParts').all({ campaign: id });
  const knownSince = usesKnownSince(context);
  return signDocument(context, {
    kind: 'review-campaign',
    title: `Review campaign: ${name}`,
    summary: [
      `Organisation: ${organisation}`,
      `Covers: ${isWhole ? 'everything' : covers.join(', ')}`,
      `Kept: ${counts.keep}. Revoked: ${counts.revoke}. Undecided: ${counts.undecided}.`,
    ],
    content: {
      campaign: { id, name, organisation, organisation_id: org_id, covers, nodes, user_groups },
      opened: { time: iso(campaign.date_created), by: created_by },
      due: iso(campaign.date_due),
      closed: { time: iso(campaign.date_closed ?? context.request.time), by: closed_by },
      uses_known_since: knownSince > 0 ? iso(knownSince) : null,
      counts,
      people: [...people.values()],
      access: parts.map((part) => accessOf(part, entries.get(Number(part.id)) ?? [])),
    },
  });
}
