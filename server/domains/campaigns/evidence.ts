import { reviewedActionsOf } from '@contract/access/grants';
import type { JsonObject } from '@contract/api/json';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { usesKnownSince } from '../sessions/lastUses';
import { signDocument } from '../trail/documents';
import { type Campaign, inCampaign, partOf, queueOf, reviewersOf } from './queues';
import type { Item, Part } from './tables';
import { Uses } from './uses';

const ITEMS_AT_ONCE = 100;

const iso = (time: number): string => new Date(time).toISOString();

function* itemsOf({ id }: Campaign, context: Context): Generator<Item> {
  const records = context.records('reviewItems');
  const ids = context.services.database.column(sql`${records.select('id', inCampaign(id))} order by id`);
  for (let at = 0; at < ids.length; at += ITEMS_AT_ONCE)
    yield* records.reloadAll(ids.slice(at, at + ITEMS_AT_ONCE).map(String)) as unknown as Item[];
}

/** People of one part whose items went the same way, with the last use of each. */
interface Alike {
  outcome: JsonObject;
  /** By username. It has no prototype, so that any name is a plain key. */
  people: Record<string, string | null>;
}

function outcomeOf(item: Item, context: Context): JsonObject {
  const { through, decision, steps } = item;
  const waitedFor = decision === 'undecided' ? reviewersOf(item, context) : [];
  return {
    decision,
    through,
    waited_for: waitedFor.map((id) => context.lookup('users', id)?.username ?? id),
    steps: steps.map((step) => ({ ...step, time: iso(step.time) })),
  };
}

/** There may be 100,000 items, so each takes one line of the file. */
function addItem(ofPart: Map<string, Alike>, item: Item, uses: Uses, context: Context): void {
  const { username, user_id, through, decision, steps, queue } = item;
  const isReviewer = queueOf(item, context).reviewers.includes(user_id);
  const key = JSON.stringify([decision, through, steps, queue, isReviewer]);
  const alike = ofPart.get(key) ?? {
    outcome: outcomeOf(item, context),
    people: Object.create(null) as Alike['people'],
  };
  const used = decision === 'undecided' ? uses.ofPart(partOf(item, context), user_id) : item.date_used;
  alike.people[username] = used === null ? null : iso(used);
  ofPart.set(key, alike);
}

function accessOf(part: Part, items: Iterable<Alike>): JsonObject {
  const { rule, rule_id, kind, hosts, excepted, system_users } = part;
  const terms = { system_users, actions: reviewedActionsOf(part.actions), ends: iso(part.date_expired) };
  const decisions = Array.from(items, ({ outcome, people }) => ({ ...outcome, people }));
  return { rule, rule_id, kind, hosts, except: excepted, ...terms, decisions };
}

/** The signed file of a campaign in which nothing can be decided any more. Its words are English, for any auditor. */
export function signEvidence(campaign: Campaign, context: Context): string {
  const uses = new Uses(context);
  const counts = { keep: 0, revoke: 0, undecided: 0 };
  const people = new Map<string, JsonObject>();
  const entries = new Map<number, Map<string, Alike>>();
  for (const item of itemsOf(campaign, context)) {
    const { user_id: id, name, username, mfa } = item;
    counts[item.decision] += 1;
    if (!people.has(id)) people.set(id, { id, username, name, mfa });
    const ofPart = entries.get(item.part) ?? new Map<string, Alike>();
    entries.set(item.part, ofPart);
    addItem(ofPart, item, uses, context);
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
      access: parts.map((part) => accessOf(part, entries.get(Number(part.id))?.values() ?? [])),
    },
  });
}
