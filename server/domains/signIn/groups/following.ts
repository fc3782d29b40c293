import type { MemberChange } from '@contract/endpoints/groupMappings';
import type { Context } from '../../../engine/requests/context';
import { mappedEverywhere } from '../../common/beyondScope';
import { invite, rolesOf } from '../../identity/membership';
import type { ExternalSource, Outsider } from '../../identity/outsideIdentities';
import type { User } from '../../identity/userState';
import { type Claims, type Mapping, mappingsFrom, release } from './mappings';

/** Whether somebody is in a mapping's outside group. Undefined where the source gave no word on it. */
export type Belongs = (mapping: Mapping) => boolean | undefined;

export interface Step {
  /** `shares` is a member already, by the other source. */
  change: MemberChange['change'] | 'shares';
  group: string;
  organisation: string;
}

export const byClaims =
  (claims: Claims): Belongs =>
  ({ claim, outside_group }) =>
    Object.hasOwn(claims, claim) ? claims[claim]?.includes(outside_group) : undefined;

export function byWordOf({ groups, claims }: Outsider): Belongs {
  if (claims) return byClaims(claims);
  return ({ outside_group: dn }) => {
    if (groups?.held.includes(dn)) return true;
    // A mapping may be newer than the answer.
    return groups?.lacked.includes(dn) ? false : undefined;
  };
}

/** What a source's word would change for one person, who may have no account yet. */
export function stepsFor(
  context: Context,
  user: Pick<User, 'id' | 'is_active'>,
  mappings: readonly Mapping[],
  belongs: Belongs,
): Step[] {
  if (mappings.length === 0) return [];
  const memberships = mappedEverywhere(context, 'groupMembers').all({ user: user.id });
  const given = mappedEverywhere(context, 'mappedMembers').all({ user: user.id });
  const targets = new Map(mappings.map((mapping) => [mapping.group, mapping]));
  return [...targets.values()].flatMap(({ group, org_id: organisation, source }): Step[] => {
    const answers = mappings.filter((mapping) => mapping.group === group).map(belongs);
    const isMember = memberships.some(({ usergroup }) => usergroup === group);
    const givers = given.filter(({ usergroup }) => usergroup === group).map((each) => each.source);
    const step = (change: Step['change']): Step[] => [{ change, group, organisation }];
    if (answers.includes(true)) {
      // Somebody who was offboarded may still be in the directory.
      const isRevoked = given.some((each) => each.usergroup === group && each.is_revoked);
      if (!isMember) return user.is_active && !isRevoked ? step('joins') : [];
      return givers.length > 0 && !givers.includes(source) ? step('shares') : [];
    }
    if (answers.includes(undefined)) return [];
    if (givers.includes(source)) return step('leaves');
    return isMember && givers.length === 0 ? step('stays') : [];
  });
}

/** In Gatehouse's name, whoever signs in or starts the sync. */
export function takeSteps(context: Context, user: string, source: ExternalSource, steps: readonly Step[]): void {
  for (const { change, group: usergroup, organisation } of steps) {
    const home = context.within(organisation).as(undefined);
    const given = home.records('mappedMembers');
    if (change === 'joins' && rolesOf(home, user).length === 0) invite(home, user, 'User');
    if (change === 'joins') home.records('groupMembers').create({ user, usergroup });
    if (change === 'joins' || change === 'shares') given.create({ user, usergroup, source });
    if (change === 'leaves') given.all({ user, usergroup, source }).forEach((each) => release(each, home));
  }
}

export function followAtSignIn(context: Context, user: User, outsider: Outsider): void {
  const { source, claims } = outsider;
  if (claims) {
    context.records('seenClaims').erase({ user: user.id });
    context.records('seenClaims').insert({ user: user.id, claims });
  }
  takeSteps(context, user.id, source, stepsFor(context, user, mappingsFrom(context, source), byWordOf(outsider)));
}
