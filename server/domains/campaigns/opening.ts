import { addTo } from '@contract/access/coverage';
import type { Grant, MfaState, TargetKind } from '@contract/access/snapshot';
import {
  divideByOwners,
  liesIn,
  nearestOwners,
  type OwnedArea,
  type Owners,
  type Within,
} from '@contract/campaigns/areas';
import { allOf, isIn } from '../../engine/queries/conditions';
import type { Context, Services } from '../../engine/requests/context';
import { inTurns } from '../../engine/work/turns';
import { sql, type Sql } from '../../storage/sql';
import { ownersByKey } from '../assets/owners';
import { referenced } from '../common/beyondScope';
import { grantList, mfaState, readList } from '../review/snapshotLists';
import { adminsOf } from '../tickets/approvers';
import { type Campaign, inCampaign, queueFor } from './queues';
import { remind } from './reminders';
import { Uses } from './uses';

/** A turn's commit takes about as long again, and other writes wait for both. */
const TURN = 25;
const RULES_AT_ONCE = 20;
const ROWS_AT_ONCE = 1000;

const ITEM_COLUMNS = ['user_id', 'name', 'username', 'mfa', 'through', 'queue', 'date_used'];

type Holder = { id: string; name: string; username: string; mfa: MfaState };
type Named = { id: string; name: string };
type Host = Named & { nodes: string[] };

/** Lists what there is to review, in steps of a few milliseconds. */
class Opening {
  private readonly owners: Owners;
  private readonly admins: string[];
  private within?: Within;
  private readonly uses: Uses;
  private readonly holders = new Map<string, Holder | undefined>();
  private readonly groups = new Map<string, { name: string; members: string[] }>();
  private readonly queues = new Map<string, number>();

  constructor(
    private readonly campaign: Campaign,
    private readonly context: Context,
  ) {
    this.owners = ownersByKey(campaign.org_id, context);
    this.admins = adminsOf(campaign.org_id, context);
    this.uses = new Uses(context);
  }

  *steps(): Generator<void> {
    const { campaign, context } = this;
    // An earlier attempt may have been cut short.
    while (context.records('reviewItems').eraseSome(inCampaign(campaign.id), ROWS_AT_ONCE) > 0) yield;
    context.records('reviewParts').erase({ campaign: campaign.id });
    if (campaign.nodes.length > 0) this.within = yield* this.readScope();
    const kinds: TargetKind[] = this.within ? ['asset'] : ['asset', 'application'];
    for (const kind of kinds) {
      const rules = context.records(`${kind}Permissions`);
      // Emergency access has a review of its own.
      const isOrdinary = kind === 'asset' ? sql`not is_emergency` : undefined;
      const standing = rules.select(
        'id',
        allOf([sql`is_active and date_expired > ${context.request.time}`, isOrdinary]),
      );
      const ids = context.services.database.column(sql`${standing} order by name`);
      for (let at = 0; at < ids.length; at += RULES_AT_ONCE) {
        const some = isIn(`${kind}_permissions.id`, ids.slice(at, at + RULES_AT_ONCE));
        for (const rule of readList<Grant>(context, grantList(context, kind, some, {}))) yield* this.addRule(rule);
        yield;
      }
    }
    context.records('campaigns').set(campaign, { state: 'open' });
    remind(campaign, context, 'opened');
  }

  private *readScope(): Generator<void, Within> {
    const { campaign, context } = this;
    const nodes = campaign.nodes.flatMap((id) => context.lookup('nodes', id)?.key ?? []);
    const inSeveral = sql`select asset from node_assets group by asset having count(*) > 1`;
    const ids = context.services.database.column(inSeveral).map(String);
    const shared: Host[] = [];
    for (let at = 0; at < ids.length; at += ROWS_AT_ONCE) {
      yield;
      const hosts = this.hostsOf({ kind: 'asset', targets: ids.slice(at, at + ROWS_AT_ONCE) });
      shared.push(...hosts.filter((host) => host.nodes.some((key) => nodes.some((top) => liesIn(key, top)))));
    }
    return { nodes, shared };
  }

  private *addRule(rule: Grant): Generator<void> {
    const hosts = this.hostsOf(rule);
    const parts = divideByOwners({ nodes: rule.nodes, assets: hosts }, this.owners, this.within);
    const people = parts.length > 0 ? [...this.peopleOf(rule)] : [];
    for (const owned of parts) {
      let part: number | undefined;
      const lastUse = this.uses.within(owned.area);
      const shared = owned.owners.length > 0 ? owned.owners : this.admins;
      const isAlone = (id: string): boolean => shared.length === 1 && shared[0] === id;
      for (let at = 0; at < people.length; at += ROWS_AT_ONCE) {
        const some = people.slice(at, at + ROWS_AT_ONCE);
        this.readHolders(some.map(([id]) => id));
        const queue = this.queueOf(shared);
        const rows = some.flatMap(([id, groups]) => {
          const holder = this.holders.get(id);
          if (!holder) return [];
          const own = isAlone(id) ? this.queueOf(this.standInsFor(id, owned)) : queue;
          return [[id, holder.name, holder.username, holder.mfa, groups.join(', '), own, lastUse(id)]];
        });
        if (rows.length === 0) continue;
        part ??= this.addPart(rule, owned);
        const cells = ITEM_COLUMNS.map((name, index) => sql`value ->> ${sql.lit(index)} as ${sql.ref(name)}`);
        const query = sql`select ${sql.join(cells)} from json_each(${JSON.stringify(rows)})`;
        this.context.records('reviewItems').insertEach(ITEM_COLUMNS, query, { part });
        yield;
      }
    }
  }

  /** For somebody who alone answers for what they hold: the owners above, or else the other admins. */
  private standInsFor(userId: string, { keys }: OwnedArea): string[] {
    const above = nearestOwners(keys, this.owners, userId);
    return above.length > 0 ? above : this.admins.filter((id) => id !== userId);
  }

  private addPart(rule: Grant, { area, isWhole }: OwnedArea): number {
    const nodesAt = (keys: string[]): Named[] =>
      keys.length > 0 ? this.read(sql`select id, full_value as name from nodes where ${isIn('key', keys)}`) : [];
    const nodes = nodesAt(area.nodes);
    const except = nodesAt(area.except);
    const hosts = this.hostsOf({ kind: rule.kind, targets: area.assets });
    const { id } = this.context
      .records('reviewParts')
      .insert({
        campaign: this.campaign.id,
        kind: rule.kind,
        rule_id: rule.id,
        rule: rule.name,
        area: { nodes: nodes.map((node) => node.id), except: except.map((node) => node.id), assets: area.assets },
        is_whole: isWhole,
        hosts: [...nodes, ...hosts].map(({ name }) => name),
        excepted: except.map(({ name }) => name),
        system_users: rule.systemUsers.map((each) => this.context.lookup('systemUsers', each)?.name ?? each),
        actions: rule.actions,
        date_expired: rule.ends,
      });
    return Number(id);
  }

  private hostsOf({ kind, targets }: Pick<Grant, 'kind' | 'targets'>): Host[] {
    if (targets.length === 0) return [];
    const keys = sql`select json_group_array(key) from node_assets join nodes on nodes.id = node where asset = assets.id`;
    const query =
      kind === 'asset'
        ? sql`select id, hostname as name, (${keys}) as keys from assets`
        : sql`select id, name, '[]' as keys from applications`;
    const rows = this.read<Named & { keys: string }>(sql`${query} where ${isIn('id', targets)}`);
    return rows.map(({ id, name, keys: list }) => ({ id, name, nodes: JSON.parse(list) as string[] }));
  }

  /** Each with the names of the groups through which the rule names them. */
  private peopleOf({ users, groups }: Grant): Map<string, string[]> {
    const people = new Map(users.map((id): [string, string[]] => [id, []]));
    for (const { name, members } of groups.map((id) => this.groupOf(id))) {
      for (const id of members) addTo(people, id, name);
    }
    return people;
  }

  private groupOf(id: string): { name: string; members: string[] } {
    const { database } = this.context.services;
    const group = this.groups.get(id) ?? {
      name: String(database.column(sql`select name from groups where id = ${id}`)[0]),
      members: database.column(sql`select user from group_members where usergroup = ${id}`).map(String),
    };
    this.groups.set(id, group);
    return group;
  }

  /** Those who cannot sign in, and those outside the campaign's groups, stay undefined. */
  private readHolders(ids: readonly string[]): void {
    const { campaign, context } = this;
    const unknown = ids.filter((id) => !this.holders.has(id));
    if (unknown.length === 0) return;
    const membership = allOf([sql`user = users.id`, isIn('usergroup', campaign.user_groups)]);
    const which = allOf([
      isIn('users.id', unknown),
      sql`is_active and date_expired > ${context.request.time}`,
      campaign.user_groups.length > 0 ? sql`exists (select 1 from group_members where ${membership})` : undefined,
    ]);
    for (const id of unknown) this.holders.set(id, undefined);
    const query = sql`select id, name, username, ${mfaState(context)} as mfa from users where ${which}`;
    for (const holder of this.read<Holder>(query)) this.holders.set(holder.id, holder);
  }

  private queueOf(reviewers: readonly string[]): number {
    const id = this.queues.get(String(reviewers)) ?? queueFor(this.campaign, reviewers, this.context);
    this.queues.set(String(reviewers), id);
    return id;
  }

  private read<Row = Named>(query: Sql): Row[] {
    return this.context.services.database.all<Row>(query);
  }
}

/** In the present transaction, for a small organisation. */
export function openNow(campaign: Campaign, context: Context): void {
  Array.from(new Opening(campaign, context).steps());
}

const underWay = new WeakMap<Services, Set<string>>();

/** Fills a campaign's queues after the commit, unless that is under way. */
export function openSoon(campaign: Campaign, context: Context): void {
  const running = underWay.get(context.services) ?? new Set();
  underWay.set(context.services, running);
  context.afterCommit(async () => {
    if (running.has(campaign.id) || referenced(context, 'campaigns', campaign.id).state !== 'opening') return;
    running.add(campaign.id);
    let steps: Generator<void> | undefined;
    const step = (now: Context): boolean => !(steps ??= new Opening(campaign, now).steps()).next().done;
    await inTurns(context.within(campaign.org_id), step, { turn: TURN }).finally(() => running.delete(campaign.id));
  });
}
