import type { AccessSnapshot, Person } from '@contract/access/snapshot';
import { DAY, snapshot, grant, host, NOW, person } from './snapshots';
import { seeded } from './random';

const AWKWARD = ['', '', '', '=1+1', "'", '-', 'a;=1', ',"', '\n', '\r\n', '研发', '\uFEFF', '😀', '#', '\t'];
const KEYS = ['1', '1:1', '1:1:1', '1:1:2', '1:2', '1:11'];

const ids = (prefix: string, length: number) => Array.from({ length }, (_, index) => prefix + index);

/** Small, with everything that access depends on. `later` is the same organisation after a day and some changes. */
export function randomSnapshots(seed: number): { earlier: AccessSnapshot; later: AccessSnapshot } {
  const { pick, some, below } = seeded(seed * 7919);
  const named = (id: string) => pick(AWKWARD) + id + pick(AWKWARD);
  const groups = ids('g', 3).map((id) => ({ id, name: named(id) }));
  const base = snapshot().systemUsers;
  const systemUsers = [...base, { ...base[0], id: 'typed', name: named('typed'), username: '', isManual: true }];
  const randomPerson = (id: string) =>
    person(id, {
      name: named(id),
      groups: some(ids('g', 3), 0.4),
      isActive: below(8) > 0,
      expires: pick([NOW - DAY, NOW + DAY / 2, NOW + below(99) * DAY, NOW + 999 * DAY, Number.MAX_SAFE_INTEGER]),
    });
  const randomTarget = (id: string) =>
    host(id, {
      name: named(id),
      address: `192.0.2.${below(4)}`,
      isActive: below(8) > 0,
      protocols: pick([['ssh'], ['ssh'], ['rdp'], ['ssh', 'rdp']]),
      nodes: [...new Set([pick(KEYS), pick(KEYS)].slice(below(2)))],
      accountNames: pick([undefined, undefined, { deploy: 'root' }, { deploy: 'other' }, { typed: 'root' }]),
    });
  const randomGrant = (id: string) => {
    const [from, to] = pick([
      [-9, -2],
      [3, 200],
      [-5, 0.5],
      [-5, 3],
      [0, 10],
      [-1, 400],
      [-1, 40],
    ]);
    return grant(id, {
      name: named(id),
      isActive: below(8) > 0,
      starts: NOW + from * DAY + below(3) * 200,
      ends: NOW + to * DAY,
      actions: pick([1, 1, 3, 6, 25, 255]),
      users: some(ids('p', 10), 0.15),
      groups: some(ids('g', 3), 0.4),
      targets: some(ids('h', 16), 0.1),
      nodes: some(KEYS, 0.25),
      systemUsers: some(systemUsers, 0.5).map((each) => each.id),
    });
  };
  const targets = [
    ...ids('h', 16).map(randomTarget),
    host('app', { kind: 'application', address: 'chrome', protocols: ['rdp'], nodes: [] }),
  ];
  const randomApproval = (id: string) => ({
    id,
    name: named(id),
    organisation: pick(['org', 'org', 'org', 'other']),
    isActive: below(6) > 0,
    priority: below(2),
    usernames: pick([['*'], ['P1', 'p2', 'p3']]),
    hostnames: pick([['*'], some(targets, 0.5).map(({ name }) => name)]),
    addresses: pick([['*'], ['192.0.2.0/31']]),
    systemUserNames: pick([['*'], ['deploy', 'own']]),
    systemUsernames: pick([['*'], ['root'], ['p1', 'p4', 'deploy']]),
    protocols: pick([['*'], ['ssh']]),
    reviewers: [],
  });
  const ofApplication = { kind: 'application', targets: ['app'], nodes: [], systemUsers: ['desktop'] } as const;
  const earlier = snapshot({
    time: NOW + 300,
    people: ids('p', 10).map(randomPerson),
    groups,
    nodes: KEYS.map((key) => ({ id: `n${key}`, key, path: named(`/${key.replaceAll(':', '/')}`) })),
    targets,
    systemUsers,
    grants: [...ids('r', 10).map(randomGrant), { ...randomGrant('apps'), ...ofApplication }],
    approvalRules: ids('a', 3).map(randomApproval),
  });
  const varied = (items, make) =>
    items.flatMap((item) => (item.kind === 'application' || below(5) > 0 ? item : below(4) > 0 ? make(item.id) : []));
  const later = {
    ...earlier,
    time: NOW + DAY,
    people: [...varied(earlier.people, randomPerson), randomPerson('p10')],
    targets: [...varied(earlier.targets, randomTarget), randomTarget('h16')],
    grants: varied(earlier.grants, randomGrant),
    approvalRules: varied(earlier.approvalRules, randomApproval),
  };
  // Drawn last, and anew for each: they differ between the two, and are no change of access.
  const withUse = (whole): AccessSnapshot => ({
    ...whole,
    people: whole.people.map((each) => ({ ...each, mfa: pick(['off', 'pending', 'on']) })),
    lastUses: Array.from({ length: 60 }, () => ({
      user: pick(whole.people as Person[]).id,
      target: pick(targets).id,
      time: NOW - below(200) * DAY,
    })),
  });
  return { earlier: withUse(earlier), later: withUse(later) };
}
