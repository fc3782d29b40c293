import { MOST_ROWS } from '../limits';
import { FileProblem } from '../problems';
import { expandHosts } from './hostPatterns';

export type Variables = Map<string, string | undefined>;

/** A group that is the child of several lies in the tree once under each, and these multiply. */
const MOST_PATHS = 100;
const DEEPEST = 50;

/** Every inventory has them, and they say nothing about where a host belongs. */
const IMPLICIT = ['all', 'ungrouped'];

export interface Group {
  name: string;
  variables: Variables;
  parents: Set<Group>;
}

/** Where a group lies among the others. */
interface Lineage {
  depth: number;
  /** Itself and every group above it. */
  groups: Set<Group>;
  paths: string[];
}

export interface Member {
  name: string;
  /** Its own, over those of its groups. */
  variables: Variables;
  paths: string[];
}

/** The groups and hosts of an Ansible inventory, in whichever format it was written. */
export class Groups {
  private readonly groups = new Map<string, Group>();
  private readonly hosts = new Map<string, { variables: Variables; groups: Set<Group> }>();
  private readonly lineages = new Map<Group, Lineage>();

  named(name: string): Group {
    const group = this.groups.get(name) ?? { name, variables: new Map(), parents: new Set() };
    this.groups.set(name, group);
    return group;
  }

  /** False where the pattern is no host. */
  addHosts(pattern: string, variables: Variables, group?: Group): boolean {
    const { names, port } = expandHosts(pattern) ?? {};
    for (const name of names ?? []) {
      // Ansible takes a port after the name only where it first meets the host.
      const host = this.hosts.get(name) ?? {
        variables: new Map<string, string | undefined>(port ? [['ansible_port', port]] : []),
        groups: new Set<Group>(),
      };
      this.hosts.set(name, host);
      for (const [key, value] of variables) host.variables.set(key, value);
      if (group && !IMPLICIT.includes(group.name)) host.groups.add(group);
    }
    if (this.hosts.size > MOST_ROWS) throw new FileProblem('rows', { max: MOST_ROWS });
    return names !== undefined;
  }

  private lineageOf(group: Group, below: readonly Group[] = []): Lineage {
    const known = this.lineages.get(group);
    if (known) return known;
    if (below.includes(group)) throw new FileProblem('groupCycle', { name: group.name });
    if (below.length > DEEPEST) throw new FileProblem('groupPaths', { name: group.name });
    const above = [...group.parents].map((parent) => this.lineageOf(parent, [...below, group]));
    const starts = above.flatMap(({ paths }) => paths);
    // A slash would put the node below another group's, and so under that one's grants.
    const own = `/${group.name.replaceAll('/', '-')}`;
    const lineage = {
      depth: group.name === 'all' ? 0 : 1 + Math.max(0, ...above.map(({ depth }) => depth)),
      groups: new Set([group, ...above.flatMap(({ groups }) => [...groups])]),
      paths: IMPLICIT.includes(group.name) ? [] : (starts.length > 0 ? starts : ['']).map((start) => start + own),
    };
    if (lineage.paths.length > MOST_PATHS || lineage.depth > DEEPEST)
      throw new FileProblem('groupPaths', { name: group.name });
    this.lineages.set(group, lineage);
    return lineage;
  }

  /** A child's variables win over its parent's. Between equals the higher priority wins, and then the later name. */
  private inOrder(groups: Iterable<Group>): Group[] {
    const priorityOf = ({ variables }: Group): number => Number(variables.get('ansible_group_priority') ?? 1);
    return [...new Set(groups)].sort(
      (left, right) =>
        this.lineageOf(left).depth - this.lineageOf(right).depth ||
        priorityOf(left) - priorityOf(right) ||
        (left.name < right.name ? -1 : 1),
    );
  }

  /** `empty` names the groups that have no host, not even below them. */
  resolve(): { members: Member[]; empty: string[] } {
    const unused = new Set(this.groups.values());
    for (const group of unused) this.lineageOf(group);
    const members = [...this.hosts].map(([name, host]): Member => {
      const own = host.groups.size > 0 ? [...host.groups] : [this.named('ungrouped')];
      const lineages = own.map((group) => this.lineageOf(group));
      const groups = this.inOrder([this.named('all'), ...lineages.flatMap((lineage) => [...lineage.groups])]);
      for (const group of groups) unused.delete(group);
      const paths = lineages.flatMap((lineage) => lineage.paths);
      return {
        name,
        variables: new Map([...groups, host].flatMap(({ variables }) => [...variables])),
        // A node holds what lies below it already.
        paths: paths.filter((path) => !paths.some((other) => other.startsWith(`${path}/`))).sort(),
      };
    });
    return { members, empty: [...unused].map(({ name }) => name).filter((name) => !IMPLICIT.includes(name)) };
  }
}
