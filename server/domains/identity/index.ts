import type { Domain } from '../../engine/requests/route';
import { accessKeys } from './accessKeys';
import { groupMembers, groups } from './groups';
import { loginFailures } from './lockout';
import { leaveLoginRules, loginRuleReviewers, loginRules } from './loginRules';
import { organisationMembers } from './membership';
import { currentOrganisation, organisations } from './organisations';
import { forgetUnlinked, outsideIdentities } from './outsideIdentities';
import { profileRoutes } from './profile';
import { formerKeys, publicKeys } from './publicKeys';
import { shutOutLapsed } from './shutOut';
import { signIns } from './signIns';
import { userOperations } from './userOperations';
import { users } from './users';

export const identityDomain: Domain = {
  models: [
    organisations,
    users,
    organisationMembers,
    groups,
    groupMembers,
    accessKeys,
    publicKeys,
    formerKeys,
    loginRules,
    loginRuleReviewers,
    signIns,
    loginFailures,
    outsideIdentities,
  ],
  routes: [currentOrganisation, ...userOperations, ...profileRoutes],
  capabilities: () => ['guests', 'everyLoginRule', 'publicKeys'],
  start: shutOutLapsed,
  everyMinute(context) {
    forgetUnlinked(context);
    shutOutLapsed(context);
  },
  hears: { membersLeaving: ({ users }, context) => leaveLoginRules(users, context) },
};
