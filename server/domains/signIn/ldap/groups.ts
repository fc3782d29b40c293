import { type DirectoryEntry, DirectoryError, type DirectorySession } from '../../../adapters/ldap';
import { escapeFilterValue } from '../../../adapters/ldapFilter';
import { dnKey, treeOf } from '../../../adapters/ldapNames';
import type { OutsideGroups } from '../../identity/outsideIdentities';

/** What a person's entry has to be read with. */
export const MEMBER_ATTRIBUTES = ['memberof', 'uid'];

const LISTS = ['member', 'uniquemember', 'memberuid'];
const HAS_MEMBERS = '(|(member=*)(uniqueMember=*)(memberUid=*))';
const NO_ATTRIBUTES = ['1.1'];
const KEYS_PER_TURN = 2000;

/** Active Directory gives a long list in parts, named like `member;range=0-1499`. The last one ends in `*`. */
const RANGE = /^member;range=\d+-(\d+|\*)$/;

const valuesOf = ({ lists }: DirectoryEntry, name: string): string[] =>
  [...lists].flatMap(([each, values]) => (each.split(';')[0] === name ? values : []));

/** A group may have been renamed or deleted since it was mapped, with all that lay above it. */
function unlessGone(error: unknown): DirectoryEntry[] {
  if (error instanceof DirectoryError && error.kind === 'base') return [];
  throw error;
}

const treesOf = (mapped: readonly string[]): string[] => [
  ...new Map(mapped.map(treeOf).map((tree) => [dnKey(tree), tree])).values(),
];

async function searchTrees(
  session: DirectorySession,
  mapped: readonly string[],
  filter: string,
  attributes: string[],
): Promise<DirectoryEntry[]> {
  const found: DirectoryEntry[][] = [];
  for (const tree of treesOf(mapped)) found.push(await session.search(tree, filter, attributes).catch(unlessGone));
  return found.flat();
}

async function fits(session: DirectorySession, dn: string, filter: string): Promise<boolean> {
  return (await session.search(dn, filter, NO_ATTRIBUTES, 'base').catch(unlessGone)).length > 0;
}

async function membersOf(session: DirectorySession, group: DirectoryEntry): Promise<string[]> {
  const parts = [valuesOf(group, 'uniquemember')];
  let part = group;
  for (let read = -1; ;) {
    parts.push(valuesOf(part, 'member'));
    const end = [...part.lists].flatMap(([name, values]) => (values.length > 0 && RANGE.exec(name)?.[1]) || [])[0];
    if (end === '*' || (end === undefined && part === group)) return parts.flat();
    const [next] =
      Number(end) > read
        ? await session.search(group.dn, '(objectClass=*)', [`member;range=${Number(end) + 1}-*`], 'base')
        : [];
    // Half a list would remove the other half.
    if (!next) throw new Error(`The members of ${group.dn} were cut short`);
    read = Number(end);
    part = next;
  }
}

/** One person's, asked from their entry upwards, so that a sign-in reads no list of members. */
export async function groupsOfOne(
  session: DirectorySession,
  mapped: readonly string[],
  person: DirectoryEntry,
): Promise<OutsideGroups> {
  const naming = (dn: string): string => `(member=${escapeFilterValue(dn)})(uniqueMember=${escapeFilterValue(dn)})`;
  const own = valuesOf(person, 'memberof');
  const held = new Set(own.map(dnKey));
  const byUid = valuesOf(person, 'uid').map((uid) => `(memberUid=${escapeFilterValue(uid)})`);
  let terms = [...[person.dn, ...own].map(naming), ...byUid];
  while (terms.length > 0) {
    const above = await searchTrees(session, mapped, `(|${terms.join('')})`, NO_ATTRIBUTES);
    const added = above.filter(({ dn }) => !held.has(dnKey(dn)));
    for (const { dn } of added) held.add(dnKey(dn));
    terms = added.map(({ dn }) => naming(dn));
  }
  const lacked: string[] = [];
  for (const dn of mapped) {
    // From here an empty group looks like one whose members are hidden. The sync can tell them apart.
    if (!held.has(dnKey(dn)) && (await fits(session, dn, HAS_MEMBERS))) lacked.push(dn);
  }
  return { held: mapped.filter((dn) => held.has(dnKey(dn))), lacked };
}

/** Everybody's, by their DN, from one reading of the groups. */
export async function groupsOfAll(
  session: DirectorySession,
  mapped: readonly string[],
  people: readonly DirectoryEntry[],
): Promise<Map<string, OutsideGroups>> {
  const parents = new Map<string, string[]>();
  const inhabited = new Set<string>();
  let count = 0;
  const note = async (member: string, group: string): Promise<void> => {
    parents.set(member, [...(parents.get(member) ?? []), group]);
    inhabited.add(group);
    count += 1;
    if (count % KEYS_PER_TURN === 0) await new Promise(setImmediate);
  };
  for (const group of await searchTrees(session, mapped, HAS_MEMBERS, LISTS)) {
    const key = dnKey(group.dn);
    for (const member of await membersOf(session, group)) await note(dnKey(member), key);
    for (const uid of valuesOf(group, 'memberuid')) await note(`uid:${uid}`, key);
  }
  for (const person of people) {
    for (const group of valuesOf(person, 'memberof')) await note(dnKey(person.dn), dnKey(group));
  }
  const known: { dn: string; key: string }[] = [];
  for (const dn of mapped) {
    const key = dnKey(dn);
    // A group counts as emptied only while the directory shows the members of others.
    const isKnown = inhabited.has(key) || (inhabited.size > 0 && (await fits(session, dn, '(objectClass=*)')));
    if (isKnown) known.push({ dn, key });
  }
  const groupsOf = (person: DirectoryEntry): OutsideGroups => {
    const reached = new Set([dnKey(person.dn), ...valuesOf(person, 'uid').map((uid) => `uid:${uid}`)]);
    // A set's loop also visits what is added to it, and that once, so groups may contain each other.
    for (const key of reached) parents.get(key)?.forEach((parent) => reached.add(parent));
    const groups = (isHeld: boolean): string[] =>
      known.filter(({ key }) => reached.has(key) === isHeld).map(({ dn }) => dn);
    return { held: groups(true), lacked: groups(false) };
  };
  return new Map(people.map((person) => [person.dn, groupsOf(person)]));
}
