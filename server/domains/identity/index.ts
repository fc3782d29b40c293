import type { Domain } from '../../engine/requests/route';
import { accessKeys } from './accessKeys';
import { groupMembers, groups } from './groups';
import { leaveLoginRules, loginRuleReviewers, loginRules } from './loginRules';
import { organisationMembers } from './membership';
import { currentOrganisation, organisations } from './organisations';
import { profileRoutes } from './profile';
import { userOperations } from './userOperations';
import { users } from './users';

export const identityDomain: Domain = {
  models: [organisations, users, organisationMembers, groups, groupMembers, accessKeys, loginRules, loginRuleReviewers],
  routes: [currentOrganisation, ...userOperations, ...profileRoutes],
  capabilities: () => ['guests', 'everyLoginRule'],
  memberLeaving: leaveLoginRules,
};
