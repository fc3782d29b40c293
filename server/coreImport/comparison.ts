// Judges access twice, from the core's rows and from the database, and knows nothing of how one became the other.
import { approvalRuleOf, assetGrantOf, assetOf, personOf, systemUserOf } from '@contract/access/coreRows';
import { addTo } from '@contract/access/coverage';
import { reviewedActionsOf } from '@contract/access/grants';
import { Holdings } from '@contract/access/holdings';
import type { AccessSnapshot, Person } from '@contract/access/snapshot';
import type { Login } from '@contract/access/verdict';
import { snapshotParts } from '../domains/review/snapshot';
import { readList } from '../domains/review/snapshotLists';
import { DAY } from '../engine/fields/common';
import type { Context } from '../engine/requests/context';
import type { Copier } from './copying/copier';
import type { CoreOrganisation, CoreData } from './reading/coreData';

/** A later end is as good as none. */
const HORIZON = 50 * 365 * DAY;

export interface Difference {
  organisation: string;
  username: string;
  account: string;
  /** In groups, which many differences share. */
  hosts: (readonly string[])[];
  /** What it allows on each side, in words. Undefined for no access. */
  onCore?: string;
  here?: string;
}

export interface Comparison {
  /** How many combinations of a person, a host and an account are alike on both sides. */
  alike: number;
  differences: Difference[];
}

/** By system user and username. */
type Terms = ReadonlyMap<string, { account: string; text: string }>;

/** Hosts that are alike to everybody on the core, and here too. */
interface Hosts {
  onCore?: number;
  here?: number;
  names: string[];
}

const NO_TERMS: Terms = new Map();

function coreSnapshot(source: CoreOrganisation, { users }: CoreData, time: number): AccessSnapshot {
  const keys = new Map(source.nodes.map(({ id, key }) => [id, key]));
  const keysOf = (ids: readonly string[]): string[] => ids.flatMap((id) => keys.get(id) ?? []);
  const root = source.nodes.slice(0, 1).map(({ id }) => id);
  return {
    time,
    people: users.map(personOf),
    groups: [],
    nodes: [],
    targets: source.assets.map((row) => assetOf(row.nodes.length > 0 ? row : { ...row, nodes: root }, keysOf)),
    systemUsers: source.systemUsers.map(systemUserOf),
    grants: source.assetPermissions.map((row) => assetGrantOf({ ...row, actions: row.actions ?? [] }, keysOf)),
    approvalRules: source.assetLoginRules.map(approvalRuleOf),
    signInRules: [],
  };
}

function ownSnapshot(home: Context): AccessSnapshot {
  const { opening, lists } = snapshotParts(home, {});
  const read = <Name extends keyof typeof lists & keyof AccessSnapshot>(
    name: Name,
  ): NonNullable<AccessSnapshot[Name]>[number][] =>
    (lists[name] ?? []).flatMap((query) => readList<NonNullable<AccessSnapshot[Name]>[number]>(home, query));
  const targets = read('targets').filter(({ kind }) => kind === 'asset');
  return { ...opening, people: read('people'), groups: [], nodes: [], targets, grants: read('grants') };
}

/** One server's access, under the ids that its records have here. */
class Side {
  readonly people: Map<string, Person>;
  readonly places = new Map<string, { place: number; name: string }>();
  private readonly holdings: Holdings;

  constructor(
    private readonly snapshot: AccessSnapshot,
    private readonly idOf: (kind: string, id: string) => string,
  ) {
    this.holdings = new Holdings(snapshot);
    this.people = new Map(snapshot.people.map((person) => [idOf('users', person.id), person]));
    for (const [place, targets] of this.holdings.classes.entries()) {
      for (const { id, name } of targets) this.places.set(idOf('assets', id), { place, name });
    }
  }

  /** By the place of each class of hosts. */
  termsOf(personId: string): Map<number | undefined, Terms> {
    const person = this.people.get(personId);
    if (!person) return new Map();
    return new Map(
      this.holdings.of(person).flatMap(({ classes, logins }) => {
        const terms = new Map(logins.map((login) => this.termOf(person, login)));
        return classes.map((place) => [place, terms] as const);
      }),
    );
  }

  private termOf(
    person: Person,
    { systemUser, actions, ends, approval }: Login,
  ): [string, { account: string; text: string }] {
    const username = systemUser.isDynamic ? person.username : systemUser.username;
    const text = [
      reviewedActionsOf(actions).join(', '),
      ends < this.snapshot.time + HORIZON && `until ${new Date(ends).toISOString().replace('.000', '')}`,
      approval && 'after approval',
    ];
    const term = { account: `${systemUser.name}(${username})`, text: text.filter(Boolean).join('; ') };
    return [`${this.idOf('systemUsers', systemUser.id)} ${username}`, term];
  }
}

function hostsOf(core: Side, own: Side): Hosts[] {
  const groups = new Map<string, Hosts>();
  for (const [id, { name }] of new Map([...own.places, ...core.places])) {
    const places = { onCore: core.places.get(id)?.place, here: own.places.get(id)?.place };
    const key = `${places.onCore} ${places.here}`;
    const group = groups.get(key) ?? { ...places, names: [] };
    group.names.push(name);
    groups.set(key, group);
  }
  return [...groups.values()];
}

function compareSides(core: Side, own: Side, organisation: string, comparison: Comparison): void {
  const byCorePlace = new Map<number | undefined, Hosts[]>();
  const byOwnPlace = new Map<number | undefined, Hosts[]>();
  for (const hosts of hostsOf(core, own)) {
    addTo(byCorePlace, hosts.onCore, hosts);
    addTo(byOwnPlace, hosts.here, hosts);
  }
  for (const [id, { username }] of new Map([...own.people, ...core.people])) {
    const coreTerms = core.termsOf(id);
    const ownTerms = own.termsOf(id);
    const reached = new Set([
      ...[...coreTerms.keys()].flatMap((place) => byCorePlace.get(place) ?? []),
      ...[...ownTerms.keys()].flatMap((place) => byOwnPlace.get(place) ?? []),
    ]);
    const found = new Map<string, Difference>();
    for (const hosts of reached) {
      const there = coreTerms.get(hosts.onCore) ?? NO_TERMS;
      const here = ownTerms.get(hosts.here) ?? NO_TERMS;
      for (const [key, { account }] of new Map([...here, ...there])) {
        const texts = { onCore: there.get(key)?.text, here: here.get(key)?.text };
        if (texts.onCore === texts.here) {
          comparison.alike += hosts.names.length;
          continue;
        }
        const kind = JSON.stringify([key, texts]);
        const difference = found.get(kind) ?? { organisation, username, account, ...texts, hosts: [] };
        difference.hosts.push(hosts.names);
        found.set(kind, difference);
      }
    }
    comparison.differences.push(...found.values());
  }
}

/** Who can connect to which host as which account now, with which actions, until when, and whether after approval. */
export function compareAccess(context: Context, coreData: CoreData, copier: Copier): Comparison {
  const comparison: Comparison = { alike: 0, differences: [] };
  for (const source of coreData.organisations) {
    const onCore = coreSnapshot(source, coreData, context.request.time);
    const organisation = copier.find(context, 'organisations', source.row.id);
    const here = organisation ? ownSnapshot(context.within(organisation.id)) : { ...onCore, grants: [] };
    const core = new Side(onCore, (kind, id) => copier.ledger.localId(kind, id) ?? `core ${id}`);
    compareSides(core, new Side(here, (_, id) => id), source.row.name, comparison);
  }
  return comparison;
}
