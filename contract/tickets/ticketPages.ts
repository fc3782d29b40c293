import type { RequestType, TicketType } from './tickets';

/** Paths in the console. They are part of the contract, as a server's mails and messages link to them. */
const base = '/tickets/tickets';

export const DETAIL_PATHS: Record<TicketType, string> = {
  general: `${base}/:id`,
  apply_asset: `${base}/request-asset-perm/:id`,
  apply_application: `${base}/request-application-perm/:id`,
  login_confirm: `${base}/login-asset-confirm/:id`,
  login_asset_confirm: `${base}/login-asset-confirm/:id`,
  command_confirm: `${base}/command-confirm/:id`,
};

export const REQUEST_PATHS: Record<RequestType, string> = {
  apply_asset: `${base}/request-asset-perm/create`,
  apply_application: `${base}/request-application-perm/create`,
};

/** Where the approvers of each kind of rule are chosen. */
export const APPROVAL_RULE_PATHS = {
  loginRules: '/users/user-login-acl/:id/update',
  assetLoginRules: '/acl/asset-acl/:id/update',
  commandRules: '/assets/command-filter-rules/:id/update',
  ticketFlows: '/tickets/flows/:id/update',
} as const;
