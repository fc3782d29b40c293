import { groupedBy } from '@contract/access/coverage';
import {
  type AccessSnapshot,
  type Grant,
  lineageOf,
  type Person,
  protocolNames,
  type Target,
  type TargetKind,
} from '@contract/access/snapshot';
import type { ResourceName } from '@contract/endpoints';
import { flagsOf, FORWARDING_FLAG, GRANT_ACTION_FLAGS, withForwarding } from '@contract/access/grants';
import { membersAfter, touches, type Write } from '@kit/consequences/writes';
import { timeOf } from '@contract/time/timeOf';
import { recordOf, valuesOf } from './written';

const NEVER = Number.MAX_SAFE_INTEGER;

type Node = AccessSnapshot['nodes'][number];

const byId = <Item extends { id: string }>(items: readonly Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.id, item]));

/** A snapshot that writes are tried on. A record that none of them reaches stays the same object. */
class Draft {
  private readonly people: Map<string, Person>;
  private readonly targets: Map<string, Target>;
  private readonly grants: Map<string, Grant>;
  private readonly nodes: Map<string, Node>;
  private readonly nodesByKey: Map<string, Node>;
  private readonly nodesByPath: Map<string, Node>;
  private time: number;

  constructor(private readonly snapshot: AccessSnapshot) {
    this.people = byId(snapshot.people);
    this.targets = byId(snapshot.targets);
    this.grants = byId(snapshot.grants);
    this.nodes = byId(snapshot.nodes);
    this.nodesByKey = new Map(snapshot.nodes.map((node) => [node.key, node]));
    this.nodesByPath = new Map(snapshot.nodes.map((node) => [node.path, node]));
    this.time = snapshot.time;
  }

  result(): AccessSnapshot {
    return {
      ...this.snapshot,
      time: this.time,
      people: [...this.people.values()],
      targets: [...this.targets.values()],
      grants: [...this.grants.values()],
      nodes: [...this.nodes.values()],
    };
  }

  private put(node: Node): Node {
    this.nodes.set(node.id, node);
    this.nodesByKey.set(node.key, node);
    this.nodesByPath.set(node.path, node);
    return node;
  }

  /** An import makes the nodes that a path lacks. */
  private nodeAt(path: string): Node | undefined {
    const known = this.nodesByPath.get(path);
    const parent = !known && path.includes('/') ? this.nodeAt(path.slice(0, path.lastIndexOf('/'))) : undefined;
    return parent ? this.put({ id: path, key: `${parent.key}:new${this.nodes.size}`, path }) : known;
  }

  private keysAfter(write: Write, present: readonly string[]): string[] {
    const ids = present.flatMap((key) => this.nodesByKey.get(key)?.id ?? []);
    return membersAfter(write, 'nodes', ids).flatMap((id) => this.nodes.get(id)?.key ?? []);
  }

  /** A server puts an asset that is left in no node into the root. */
  private placesAfter(write: Write, present: readonly string[]): readonly string[] {
    const paths = touches(write, 'nodes') ? undefined : valuesOf(write).nodes_display;
    const keys = paths ? paths.flatMap((path) => this.nodeAt(path)?.key ?? []) : this.keysAfter(write, present);
    return keys.length > 0 ? keys : this.snapshot.nodes.map(({ key }) => key).filter((key) => !key.includes(':'));
  }

  user(write: Write, id: string): void {
    const { kind } = write;
    const values = valuesOf(write);
    const blank = { id, name: values.name ?? '', username: values.username ?? '', joined: this.time };
    const person = kind === 'create' ? { ...blank, isActive: true, expires: NEVER, groups: [] } : this.people.get(id);
    if (kind === 'delete') this.people.delete(id);
    else if (person) {
      this.people.set(id, {
        ...person,
        isActive: values.is_active ?? person.isActive,
        expires: values.date_expired === undefined ? person.expires : timeOf(values.date_expired, NEVER),
        groups: membersAfter(write, 'groups', person.groups),
      });
    }
  }

  group(write: Write, id: string): void {
    const present = [...this.people.values()].filter(({ groups }) => groups.includes(id)).map((person) => person.id);
    const staying = new Set(write.kind === 'delete' ? [] : membersAfter(write, 'users', present));
    for (const member of new Set([...present, ...staying])) {
      const person = this.people.get(member);
      if (!person || person.groups.includes(id) === staying.has(member)) continue;
      const groups = staying.has(member) ? [...person.groups, id] : person.groups.filter((group) => group !== id);
      this.people.set(member, { ...person, groups });
    }
  }

  target(write: Write, id: string): void {
    const { kind } = write;
    const values = valuesOf(write);
    const blank = { id, kind: 'asset', organisation: '', name: values.hostname ?? '', address: '' } as const;
    const target =
      kind === 'create' ? { ...blank, isActive: true, protocols: ['ssh'], nodes: [] } : this.targets.get(id);
    if (kind === 'delete') this.targets.delete(id);
    else if (target) {
      this.targets.set(id, {
        ...target,
        isActive: values.is_active ?? target.isActive,
        protocols: values.protocols?.length ? protocolNames(values.protocols) : target.protocols,
        nodes: this.placesAfter(write, target.nodes),
      });
    }
  }

  /** A node takes along all that lies below it, and the rules that name any of that. */
  node(write: Write, id: string): void {
    const node = this.nodes.get(id);
    const parent = this.nodes.get(valuesOf(write).parent ?? '');
    if (!node || !parent) return;
    const isInside = (key: string): boolean => lineageOf(key).includes(node.key);
    const moved = (key: string): string => (isInside(key) ? `${parent.key}:${id}${key.slice(node.key.length)}` : key);
    for (const each of [...this.nodes.values()].filter(({ key }) => isInside(key)))
      this.put({ id: each.id, key: moved(each.key), path: parent.path + each.path.slice(node.path.lastIndexOf('/')) });
    for (const target of this.targets.values()) {
      if (target.nodes.some(isInside)) this.targets.set(target.id, { ...target, nodes: target.nodes.map(moved) });
    }
    for (const grant of this.grants.values()) {
      if (grant.nodes.some(isInside)) this.grants.set(grant.id, { ...grant, nodes: grant.nodes.map(moved) });
    }
  }

  systemUser(_write: Write, id: string): void {
    for (const grant of this.grants.values()) {
      const systemUsers = grant.systemUsers.filter((each) => each !== id);
      if (systemUsers.length < grant.systemUsers.length) this.grants.set(grant.id, { ...grant, systemUsers });
    }
  }

  private newGrant(kind: TargetKind, id: string): Grant {
    return {
      kind,
      id,
      name: '',
      isActive: true,
      created: this.time,
      starts: this.time,
      ends: NEVER,
      actions: kind === 'asset' ? GRANT_ACTION_FLAGS.all : GRANT_ACTION_FLAGS.connect,
      users: [],
      groups: [],
      targets: [],
      nodes: [],
      systemUsers: [],
    };
  }

  grant(kind: TargetKind, write: Write, id: string): void {
    const values = valuesOf(write);
    const grant = write.kind === 'create' ? this.newGrant(kind, id) : this.grants.get(id);
    if (write.kind === 'delete') this.grants.delete(id);
    else if (grant) {
      const starts = timeOf(values.date_start, grant.starts);
      // A rule that starts "now" by the browser's clock has started by the time that it is saved.
      if (values.date_start && starts <= Date.now()) this.time = Math.max(this.time, starts);
      this.grants.set(id, {
        ...grant,
        starts,
        ends: timeOf(values.date_expired, grant.ends),
        isActive: values.is_active ?? grant.isActive,
        actions: withForwarding(
          values.actions === undefined ? grant.actions : flagsOf(values.actions),
          values.allows_forwarding ?? (grant.actions & FORWARDING_FLAG) !== 0,
        ),
        users: membersAfter(write, 'users', grant.users),
        groups: membersAfter(write, 'user_groups', grant.groups),
        targets: membersAfter(write, kind === 'asset' ? 'assets' : 'applications', grant.targets),
        nodes: this.keysAfter(write, grant.nodes),
        systemUsers: membersAfter(write, 'system_users', grant.systemUsers),
      });
    }
  }
}

type Subject = 'user' | 'group' | 'target' | 'node' | 'systemUser';

const SUBJECTS: Partial<Record<ResourceName, Subject>> = {
  users: 'user',
  organisationMembers: 'user',
  groups: 'group',
  assets: 'target',
  remoteApps: 'target',
  databases: 'target',
  clusters: 'target',
  nodes: 'node',
  systemUsers: 'systemUser',
  adminUsers: 'systemUser',
};

/** The organisation as it would be after some writes. */
export function snapshotAfter(snapshot: AccessSnapshot, writes: readonly Write[]): AccessSnapshot {
  const draft = new Draft(snapshot);
  for (const [index, write] of writes.entries()) {
    const id = write.kind === 'create' ? `new-${index}` : recordOf(write).id;
    const subject = SUBJECTS[write.resource];
    if (subject) draft[subject](write, id);
    else if (write.resource === 'assetPermissions') draft.grant('asset', write, id);
    else if (write.resource === 'applicationPermissions') draft.grant('application', write, id);
  }
  return draft.result();
}

/** Hosts that share their old nodes and their new ones, both as full paths. */
export interface Move {
  from: string;
  to: string;
  names: string[];
}

function pathReader({ nodes }: AccessSnapshot): (target: Target) => string {
  const paths = new Map(nodes.map(({ key, path }) => [key, path]));
  return (target) =>
    target.nodes
      .map((key) => paths.get(key))
      .sort()
      .join(', ');
}

export function movesBetween(before: AccessSnapshot, after: AccessSnapshot): Move[] {
  const old = byId(before.targets);
  const pathsBefore = pathReader(before);
  const pathsAfter = pathReader(after);
  const moves = after.targets.flatMap((target) => {
    const previous = old.get(target.id);
    if (!previous || previous === target) return [];
    const move = { from: pathsBefore(previous), to: pathsAfter(target), name: target.name };
    return move.from === move.to ? [] : [move];
  });
  return groupedBy(moves, ({ from, to }) => `${from}\n${to}`).map((alike) => ({
    from: alike[0].from,
    to: alike[0].to,
    names: alike.map(({ name }) => name),
  }));
}
