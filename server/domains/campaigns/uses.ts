import { type Area, holderOf } from '@contract/campaigns/areas';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import type { Part } from './tables';

interface Use {
  id: string;
  nodes: string[];
  time: number;
}

/** The part's area by the keys that its nodes have now. */
export function areaOf({ area }: Part, context: Context): Area {
  const keysOf = (ids: string[]): string[] => ids.flatMap((id) => context.lookup('nodes', id)?.key ?? []);
  return { nodes: keysOf(area.nodes), except: keysOf(area.except), assets: area.assets };
}

/** Reads each person's uses once, however many rules they hold. */
export class Uses {
  private readonly byUser = new Map<string, Use[]>();
  private readonly byPart = new Map<string, (userId: string) => number | null>();

  constructor(private readonly context: Context) {}

  /** Returns what says when somebody last worked on a host of the area, by whichever rule. */
  within(area: Area): (userId: string) => number | null {
    const holds = holderOf(area);
    return (userId) => this.of(userId).find(holds)?.time ?? null;
  }

  ofPart(part: Part, userId: string): number | null {
    const lastUse = this.byPart.get(part.id) ?? this.within(areaOf(part, this.context));
    this.byPart.set(part.id, lastUse);
    return lastUse(userId);
  }

  /** The latest first. */
  private of(userId: string): Use[] {
    let uses = this.byUser.get(userId);
    if (!uses) {
      const rows = this.context.services.database.all<{ id: string; key: string | null; time: number }>(sql`
        select last_uses.asset as id, nodes.key, time from last_uses
        left join node_assets on node_assets.asset = last_uses.asset left join nodes on nodes.id = node_assets.node
        where user = ${userId} order by time desc`);
      uses = rows.map(({ id, key, time }) => ({ id, nodes: key ? [key] : [], time }));
      this.byUser.set(userId, uses);
    }
    return uses;
  }
}
