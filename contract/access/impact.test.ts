import { DAY, snapshot, grant, host, NOW, person } from '@testing/snapshots';
import { seeded } from '@testing/random';
import { findingsOf } from './findings';
import { impactOf } from './impact';
import { judgeAccess } from './verdict';

const summary = (effects) =>
  effects.map(({ direction, from, onlyActions, people, targets }) => ({
    direction,
    from,
    onlyActions,
    pairs: `${people.map(({ id }) => id)} × ${targets.map(({ id }) => id)}`,
  }));

const impactOfReplacing = (whole, ids, replacements) =>
  impactOf(whole, { ...whole, grants: [...whole.grants.filter(({ id }) => !ids.includes(id)), ...replacements] });

test('a move between groups shows a rule that starts later, and a longer account from its old end', () => {
  const grants = [grant('later', { users: [], groups: ['team'], starts: NOW + DAY })];
  const whole = snapshot({ grants });
  expect(summary(impactOf(whole, { ...whole, people: [person('ann', { groups: ['team'] })] }))).toEqual([
    { direction: 'gain', from: NOW + DAY, pairs: 'ann × web' },
  ]);
  const ending = snapshot({ people: [person('ann', { expires: NOW + 2 * DAY })] });
  expect(summary(impactOf(ending, { ...ending, people: [person('ann')] }))).toEqual([
    { direction: 'gain', from: NOW + 2 * DAY, pairs: 'ann × web' },
  ]);
});

test('deleting a rule leaves out whoever keeps the access by another', () => {
  const whole = snapshot({
    people: [person('ann', { groups: ['team'] }), person('bob', { groups: ['team'] })],
    grants: [grant('direct'), grant('shared', { users: [], groups: ['team'] })],
  });
  expect(summary(impactOfReplacing(whole, ['shared'], []))).toEqual([{ direction: 'loss', pairs: 'bob × web' }]);
  expect(impactOfReplacing(whole, ['direct'], [])).toEqual([]);
  expect(summary(impactOfReplacing(whole, ['direct', 'shared'], []))).toEqual([
    { direction: 'loss', pairs: 'ann,bob × web' },
  ]);
});

test('a change that another rule covers for a while shows from that rule’s end, unless that is years away', () => {
  const ticket = grant('ticket', { ends: NOW + DAY });
  const standing = grant('standing');
  const effect = { from: NOW + DAY, pairs: 'ann × web' };
  expect(summary(impactOfReplacing(snapshot({ grants: [ticket, standing] }), ['standing'], []))).toEqual([
    { direction: 'loss', ...effect },
  ]);
  expect(summary(impactOfReplacing(snapshot({ grants: [ticket] }), [], [standing]))).toEqual([
    { direction: 'gain', ...effect },
  ]);
  const endless = [grant('older', { ends: NOW + 25_000 * DAY }), grant('newer', { ends: NOW + 25_001 * DAY })];
  expect(impactOfReplacing(snapshot({ grants: endless }), ['newer'], [])).toEqual([]);
});

test.each([
  [{ ends: NOW + DAY }, { direction: 'loss', from: NOW + DAY }],
  [{ ends: NOW + 300 * DAY }, { direction: 'gain', from: NOW + 100 * DAY }],
  [{ actions: 0b11 }, { direction: 'gain', onlyActions: 0b10 }],
  [{ isActive: false }, { direction: 'loss' }],
])('changing %j is %j', (change, effect) =>
  expect(summary(impactOfReplacing(snapshot(), ['rule'], [grant('rule', change)]))).toEqual([
    { ...effect, pairs: 'ann × web' },
  ]),
);

test.each([1, 2, 3, 4, 6, 7, 8, 10, 12, 15, 18])(
  'judging in classes finds what judging every pair finds (seed %i)',
  (seed) => {
    const { pick, some, below } = seeded(seed * 7919);
    const names = (prefix: string, length: number) => Array.from({ length }, (_, index) => prefix + index);
    const groups = names('g', 3);
    const keys = ['1', '1:1', '1:1:1', '1:2', '1:11'];
    const people = names('p', 12).map((id) => person(id, { groups: some(groups), isActive: below(8) > 0 }));
    const targets = names('h', 12).map((id) => host(id, { nodes: [pick(keys)], protocols: some(['ssh', 'rdp'], 0.8) }));
    const randomGrant = (id: string) =>
      grant(id, {
        users: some(names('p', 12), 0.2),
        groups: some(groups, 0.5),
        targets: some(names('h', 12), 0.2),
        nodes: some(keys),
        systemUsers: some(['deploy', 'own', 'desktop'], 0.7),
      });
    const before = snapshot({ people, targets, grants: names('r', 4).map(randomGrant) });
    const varied = (items, vary) => items.flatMap((item) => (below(4) > 0 ? [item] : below(4) > 0 ? [vary(item)] : []));
    const after = {
      ...before,
      grants: seed % 3 === 0 ? before.grants : [randomGrant('r0'), ...before.grants.slice(1)],
      people: seed % 4 === 1 ? people : varied(people, ({ id }) => person(id, { groups: some(groups) })),
      targets: seed % 2 === 1 ? targets : [host('new'), ...varied(targets, (each) => ({ ...each, nodes: some(keys) }))],
    };
    const held = (whole) =>
      whole.people.flatMap((who) =>
        whole.targets.flatMap((what) =>
          judgeAccess(who, what, whole).logins.map(({ systemUser }) => `${who.id} ${what.id} ${systemUser.id}`),
        ),
      );
    const old = held(before);
    const now = held(after);
    const expected = [
      ...old.filter((each) => !now.includes(each)).map((each) => `loss ${each}`),
      ...now.filter((each) => !old.includes(each)).map((each) => `gain ${each}`),
    ];
    const found = impactOf(before, after).flatMap((effect) =>
      effect.people.flatMap((who) =>
        effect.targets.flatMap((what) =>
          effect.systemUsers.map((name) => `${effect.direction} ${who.id} ${what.id} ${name}`),
        ),
      ),
    );
    expect(expected).not.toEqual([]);
    expect(found.sort()).toEqual(expected.sort());
  },
);

test('findings tell rules apart by their end, their reach and their use', () => {
  const whole = snapshot({
    people: [
      person('ann'),
      person('bob'),
      person('newcomer', { joined: NOW - DAY }),
      person('gone', { isActive: false }),
    ],
    targets: [host('web'), host('db')],
    grants: [
      grant('soon', { ends: NOW + 3 * DAY, created: NOW - DAY }),
      grant('over', { ends: NOW - DAY }),
      grant('endless', { ends: NOW + 9999 * DAY, users: ['ann', 'bob', 'newcomer'] }),
      grant('nobody', { users: ['gone'] }),
      grant('nothing', { targets: [] }),
      grant('mute', { systemUsers: ['desktop'] }),
    ],
  });
  const pairs = [
    { user: 'ann', target: 'web' },
    { user: 'bob', target: 'db' },
  ];
  const { endingSoon, endless, pointless, unused } = findingsOf(whole, { pairs, knownSince: 0 });
  expect([endingSoon, endless].map((some) => some.map(({ grant: { id } }) => id))).toEqual([['soon'], ['endless']]);
  expect(pointless.map(({ grant: { id }, lacks }) => `${id} ${lacks}`)).toEqual([
    'nobody people',
    'nothing targets',
    'mute systemUsers',
  ]);
  expect(unused.map((each) => `${each.person.id} ${each.summary.grant.id}`)).toEqual(['bob endless']);
});
