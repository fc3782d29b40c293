import type { AccessSnapshot, Grant, Person, Target } from '@contract/access/snapshot';

export const DAY = 24 * 60 * 60 * 1000;

/** A Wednesday noon. */
export const NOW = Date.parse('2030-01-02T12:00:00Z');

export const person = (id: string, extra: Partial<Person> = {}): Person => ({
  id,
  name: id,
  username: id,
  isActive: true,
  groups: [],
  joined: NOW - 999 * DAY,
  expires: NOW + 99_999 * DAY,
  ...extra,
});

export const host = (id: string, extra: Partial<Target> = {}): Target => ({
  kind: 'asset',
  id,
  name: id,
  organisation: 'org',
  address: '192.0.2.1',
  isActive: true,
  protocols: ['ssh'],
  nodes: ['1:1'],
  ...extra,
});

/** Live, and gives `ann` the host `web` as `deploy`. */
export const grant = (id: string, extra: Partial<Grant> = {}): Grant => ({
  kind: 'asset',
  id,
  name: id,
  isActive: true,
  actions: 1,
  created: NOW - 200 * DAY,
  starts: NOW - 200 * DAY,
  ends: NOW + 100 * DAY,
  users: ['ann'],
  groups: [],
  targets: ['web'],
  nodes: [],
  systemUsers: ['deploy'],
  ...extra,
});

export const snapshot = (parts: Partial<AccessSnapshot> = {}): AccessSnapshot => ({
  time: NOW,
  zone: 'UTC',
  people: [person('ann')],
  targets: [host('web')],
  grants: [grant('rule')],
  groups: [],
  nodes: [],
  approvalRules: [],
  signInRules: [],
  systemUsers: [
    {
      id: 'deploy',
      name: 'deploy',
      username: 'deploy',
      isDynamic: false,
      isManual: false,
      protocol: 'ssh',
      priority: 50,
    },
    { id: 'own', name: 'own', username: '', isDynamic: true, isManual: false, protocol: 'ssh', priority: 60 },
    {
      id: 'desktop',
      name: 'desktop',
      username: 'desktop',
      isDynamic: false,
      isManual: false,
      protocol: 'rdp',
      priority: 50,
    },
  ],
  ...parts,
});
