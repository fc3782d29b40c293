import type { DirectoryEntry, DirectorySession } from '../../../adapters/ldap';
import { groupsOfAll } from './groups';

const OPS = 'CN=Ops,DC=example,DC=test';

const entry = (dn: string, lists: Record<string, string[]> = {}): DirectoryEntry => ({
  dn,
  values: new Map(),
  lists: new Map(Object.entries(lists)),
});
const people = ['a', 'b', 'c', 'd'].map((name) => entry(`CN=${name},DC=example,DC=test`));

/** Answers as Active Directory does for a long list, which slapd cannot be made to. */
const inRanges = (parts: Record<string, Record<string, string[]>>): DirectorySession => ({
  search: async (_base, _filter, [first]) => [entry(OPS, { [first]: [], ...parts[first] })],
  bind: async () => 'refused',
});

const start = { member: { 'member;range=0-0': [people[0].dn] } };

test('a list of members that comes in ranges is read to its end', async () => {
  const session = inRanges({
    ...start,
    'member;range=1-*': { 'member;range=1-1': [people[1].dn] },
    'member;range=2-*': { 'member;range=2-*': [people[2].dn] },
  });
  const groups = await groupsOfAll(session, [OPS], people);
  expect([...groups.values()].map(({ held }) => held)).toEqual([[OPS], [OPS], [OPS], []]);
});

test.each([{}, start.member])('one that breaks off or goes round is a failure', async (second) => {
  const session = inRanges({ ...start, 'member;range=1-*': second });
  await expect(groupsOfAll(session, [OPS], people)).rejects.toThrow('cut short');
});

test("where no group's members can be seen, nobody is said to be outside one", async () => {
  expect((await groupsOfAll(inRanges({}), [OPS], people)).get(people[0].dn)).toEqual({ held: [], lacked: [] });
});
