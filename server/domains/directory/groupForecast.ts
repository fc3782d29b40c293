import type { MappingForecast, MemberChange } from '@contract/endpoints/groupMappings';
import { personLabel } from '@contract/identity/identity';
import { isObject } from '@contract/api/json';
import { text } from '../../engine/fields/scalars';
import { parseBody } from '../../engine/records/input';
import type { Context } from '../../engine/requests/context';
import { defineOperation } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import type { User } from '../identity/userState';
import { accountOf } from '../signIn/externalUsers';
import { type Belongs, byClaims, byWordOf, stepsFor } from '../signIn/groups/following';
import { checkMapping, type Mapping, mappingFields, mappingsFrom, USUAL_CLAIM } from '../signIn/groups/mappings';
import { unknownGroups, unlistedMembers } from './groupSync';
import { readAfresh } from './syncOperations';

const NO_MAPPING = 'none';
const MOST_LISTED = 1000;
const PEOPLE_PER_TURN = 200;
const ORDER: readonly MemberChange['change'][] = ['leaves', 'joins', 'stays'];

interface Hearing {
  people: { user: Pick<User, 'id' | 'is_active' | 'name' | 'username'>; belongs: Belongs }[];
  warnings: string[];
}

async function inPortions<Each>(all: readonly Each[], work: (each: Each) => void): Promise<void> {
  for (let start = 0; start < all.length; start += PEOPLE_PER_TURN) {
    all.slice(start, start + PEOPLE_PER_TURN).forEach(work);
    await new Promise(setImmediate);
  }
}

/** The saved ones of a source, or those of one group as they would be with the mapping in the request. */
function mappingsAskedFor(context: Context): Mapping[] {
  const { body } = context.request;
  const { source, outside_group, claim, group } = mappingFields;
  if (!isObject(body) || !('outside_group' in body))
    return mappingsFrom(context, parseBody({ source }, context).source);
  const fields = { replaces: text({ max: 36 }), source, outside_group, claim, group };
  const draft = parseBody(fields, context, { replaces: NO_MAPPING, claim: USUAL_CLAIM, ...body });
  checkMapping(draft, context);
  const others = mappingsFrom(context, draft.source).filter(
    (each) => each.group === draft.group && each.id !== draft.replaces,
  );
  return [...others, { ...draft, id: draft.replaces, org_id: context.records('groups').get(draft.group).org_id }];
}

async function askDirectory(context: Context, mappings: readonly Mapping[]): Promise<Hearing> {
  const { people: listed } = await readAfresh(context, mappings);
  const people: Hearing['people'] = [];
  await inPortions(listed, (person) => {
    const { user, isTheirs } = accountOf(context, person);
    // The sync creates whoever is new, and passes over whoever has another's name.
    if (!user || isTheirs)
      people.push({ user: user ?? { ...person, id: '', is_active: true }, belongs: byWordOf(person) });
  });
  for (const user of unlistedMembers(context, new Set(people.map((each) => each.user.id))))
    people.push({ user, belongs: () => false });
  return { people, warnings: unknownGroups(context, mappings, listed) };
}

function recallClaims(context: Context, mappings: readonly Mapping[]): Hearing {
  const seen = context.records('seenClaims').all();
  const unseen = [...new Set(mappings.map(({ claim }) => claim))].filter(
    (claim) => !seen.some(({ claims }) => Object.hasOwn(claims, claim)),
  );
  return {
    people: seen.flatMap(({ user: id, claims }) => {
      const user = context.lookup('users', id);
      return user ? [{ user, belongs: byClaims(claims) }] : [];
    }),
    warnings: unseen.map((claim) => context.t('mapping.unseenClaim', { claim })),
  };
}

async function forecast(context: Context): Promise<MappingForecast> {
  const mappings = mappingsAskedFor(context);
  const { people, warnings } =
    mappings[0]?.source === 'ldap' ? await askDirectory(context, mappings) : recallClaims(context, mappings);
  const found: Record<MemberChange['change'], MemberChange[]> = { leaves: [], joins: [], stays: [] };
  await inPortions(people, ({ user, belongs }) => {
    for (const { change, group, organisation } of stepsFor(context, user, mappings, belongs)) {
      if (change === 'shares') continue;
      found[change].push({
        change,
        user: personLabel(user.name || user.username, user.username),
        group: context.describe('groups', group),
        organisation: context.describe('organisations', organisation),
      });
    }
  });
  return {
    changes: ORDER.flatMap((change) => found[change]).slice(0, MOST_LISTED),
    counts: { leaves: found.leaves.length, joins: found.joins.length, stays: found.stays.length },
    warnings,
  };
}

export const forecastMappings = defineOperation('forecastMappings', {
  rule: superAdmin,
  prepare: forecast,
  run: (_, answer) => answer,
});
