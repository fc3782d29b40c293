import { addTo } from '@contract/access/coverage';
import type { AccessSnapshot, TargetKind } from '@contract/access/snapshot';
import { flagsOf } from '@contract/access/grants';
import { NotEvidence } from '@spreadsheets/evidence/head';
import type { Line } from '@spreadsheets/evidence/lines';
import {
  EMERGENCY_MARK,
  MATCH_LISTS,
  NEVER,
  type TableName,
  type TableRow,
  TABLES,
} from '@spreadsheets/evidence/tables';

const timeOf = (text: string): number => (text ? Date.parse(text) : NEVER);

/** Puts the tables of the compact form together again, as a snapshot that is judged like any other. */
export class CompactReader {
  private readonly lines = new Map<string, Line[]>();

  add(line: Line): void {
    const [name = ''] = line;
    // Use is no part of access, so a comparison has no need of it.
    if (name.startsWith('#') || name === 'last_use') return;
    if (!Object.hasOwn(TABLES, name)) throw new NotEvidence('foreign');
    addTo(this.lines, name, line);
  }

  finish(): AccessSnapshot {
    const [moment] = this.rows('moment');
    if (!moment) throw new NotEvidence('foreign');
    const nodes = this.nodes();
    const keys = new Map(nodes.map(({ id, key }) => [id, key]));
    const keysOf = (ids: readonly string[]): string[] => ids.flatMap((id) => keys.get(id) ?? []);
    const groupsOf = this.links('member');
    return {
      time: timeOf(moment.time),
      people: this.rows('user').map(({ id, name, username, expires }) => ({
        id,
        name,
        username,
        isActive: true,
        joined: 0,
        expires: timeOf(expires),
        groups: groupsOf(id),
      })),
      groups: this.rows('group'),
      nodes,
      targets: this.targets(keysOf),
      systemUsers: this.rows('system_user').map(({ priority, dynamic, manual, ...names }) => ({
        ...names,
        priority: Number(priority),
        isDynamic: dynamic === 'true',
        isManual: manual === 'true',
      })),
      grants: this.grants(keysOf),
      approvalRules: this.approvalRules(),
      signInRules: [],
    };
  }

  private rows<Name extends TableName>(name: Name): TableRow<Name>[] {
    return (this.lines.get(name) ?? []).map((line) => {
      const row: Record<string, string> = {};
      for (const [index, column] of TABLES[name].entries()) row[column] = line[index + 1] ?? '';
      return row as TableRow<Name>;
    });
  }

  /** Returns what gives the second cell of the lines whose first holds an id. */
  private links(name: TableName): (id: string) => string[] {
    const others = new Map<string, string[]>();
    for (const [, own = '', other = ''] of this.lines.get(name) ?? []) addTo(others, own, other);
    return (id) => others.get(id) ?? [];
  }

  /** Keys are made anew, from each node's place in the file. */
  private nodes(): AccessSnapshot['nodes'] {
    const rows = this.rows('node');
    const known = new Map(rows.map(({ id, parent_id: parent }, place) => [id, { parent, place }]));
    return rows.map(({ id, path }) => {
      const lineage: number[] = [];
      for (let node = known.get(id); node; node = known.get(node.parent)) {
        if (lineage.includes(node.place)) throw new NotEvidence('altered');
        lineage.unshift(node.place);
      }
      return { id, path, key: lineage.join(':') };
    });
  }

  private targets(keysOf: (ids: readonly string[]) => string[]): AccessSnapshot['targets'] {
    const nodesOf = this.links('placement');
    const accounts = new Map<string, [string, string][]>();
    for (const row of this.rows('account')) addTo(accounts, row.target_id, [row.system_user_id, row.username]);
    return this.rows('target').map(({ id, kind, name, address, protocols, organisation_id: organisation }) => ({
      id,
      kind: kind as TargetKind,
      name,
      address,
      organisation,
      isActive: true,
      protocols: protocols.split(' '),
      nodes: keysOf(nodesOf(id)),
      accountNames: Object.fromEntries(accounts.get(id) ?? []),
    }));
  }

  private grants(keysOf: (ids: readonly string[]) => string[]): AccessSnapshot['grants'] {
    const usersOf = this.links('rule_user');
    const groupsOf = this.links('rule_group');
    const nodesOf = this.links('rule_node');
    const targetsOf = this.links('rule_target');
    const systemUsersOf = this.links('rule_system_user');
    return this.rows('rule').map(({ id, kind, name, actions, starts, ends }) => ({
      id,
      kind: kind as TargetKind,
      name,
      isActive: true,
      created: 0,
      starts: timeOf(starts),
      ends: timeOf(ends),
      actions: flagsOf(actions.split(' ')),
      isEmergency: actions.split(' ').includes(EMERGENCY_MARK),
      users: usersOf(id),
      groups: groupsOf(id),
      nodes: keysOf(nodesOf(id)),
      targets: targetsOf(id),
      systemUsers: systemUsersOf(id),
    }));
  }

  private approvalRules(): AccessSnapshot['approvalRules'] {
    const values = new Map<string, string[]>();
    for (const row of this.rows('approval_match')) addTo(values, `${row.approval_rule_id} ${row.list}`, row.value);
    return this.rows('approval_rule').map(({ id, name, priority, organisation_id: organisation }) => {
      const listed = (list: keyof typeof MATCH_LISTS): string[] => values.get(`${id} ${MATCH_LISTS[list]}`) ?? [];
      return {
        id,
        name,
        organisation,
        isActive: true,
        priority: Number(priority),
        usernames: listed('usernames'),
        hostnames: listed('hostnames'),
        addresses: listed('addresses'),
        systemUserNames: listed('systemUserNames'),
        systemUsernames: listed('systemUsernames'),
        protocols: listed('protocols'),
        reviewers: [],
      };
    });
  }
}
