const api = '/api/v1';
const user = `${api}/users/users/:id`;

export const identityResources = {
  users: { path: `${api}/users/users/`, isGlobal: true, qualifierField: 'username', shows: ['groups'] },
  groups: { path: `${api}/users/groups/`, shows: ['users'] },
  groupMembers: { path: `${api}/users/users-groups-relations/`, changes: ['users', 'groups'] },
  organisations: { path: `${api}/orgs/orgs/`, isGlobal: true, shows: ['users'] },
  organisationMembers: {
    path: `${api}/orgs/org-member-relation/`,
    nameField: 'user_display',
    qualifierField: 'role_display',
    shows: ['users'],
    changes: ['users', 'organisations'],
  },
  unlinkedIdentities: {
    path: `${api}/gatehouse/unlinked-identities/`,
    isGlobal: true,
    nameField: 'label',
    shows: ['users'],
  },
  accessKeys: { path: `${api}/authentication/access-keys/`, nameField: 'id' },
  loginRules: { path: `${api}/acls/login-acls/`, isGlobal: true, shows: ['users'] },
} as const;

export const identityOperations = {
  health: { method: 'GET', path: `${api}/health/` },
  publicSettings: { method: 'GET', path: `${api}/settings/public/` },
  cacheSelection: { method: 'POST', path: `${api}/common/resources/cache/` },
  createToken: { method: 'POST', path: `${api}/authentication/auth/` },
  checkMfa: { method: 'GET', path: `${api}/authentication/otp/verify/` },
  verifyMfa: { method: 'POST', path: `${api}/authentication/otp/verify/` },
  verifyPassword: { method: 'POST', path: `${api}/authentication/password/verify/` },
  unbindChat: { method: 'POST', path: `${api}/authentication/:provider/qr/unbind/`, changes: ['users'] },
  currentOrganisation: { method: 'GET', path: `${api}/orgs/orgs/current/`, shows: ['organisations'] },
  profile: { method: 'GET', path: `${api}/users/profile/`, shows: ['users'] },
  profileMetadata: { method: 'OPTIONS', path: `${api}/users/profile/` },
  updateProfile: { method: 'PATCH', path: `${api}/users/profile/`, changes: ['users'] },
  changePassword: { method: 'PUT', path: `${api}/users/profile/password/`, changes: ['users'] },
  publicKey: { method: 'GET', path: `${api}/users/profile/public-key/`, shows: ['users'] },
  changePublicKey: { method: 'PUT', path: `${api}/users/profile/public-key/`, changes: ['users'] },
  chooseMessageChannels: {
    method: 'PATCH',
    path: `${api}/notifications/user-msg-subscription/:id/`,
    changes: ['users'],
  },
  suggestUsers: { method: 'GET', path: `${api}/users/users/suggestion/` },
  inviteUsers: { method: 'POST', path: `${api}/users/users/invite/`, changes: ['users'] },
  removeMember: { method: 'POST', path: `${user}/remove/`, changes: ['users'] },
  removeMembers: { method: 'POST', path: `${api}/users/users/remove/`, changes: ['users'] },
  unblockUser: { method: 'PATCH', path: `${user}/unblock/`, changes: ['users'] },
  resetMfa: { method: 'GET', path: `${user}/mfa/reset/`, changes: ['users'] },
  adoptUser: { method: 'POST', path: `${api}/gatehouse/users/:id/adopt/`, changes: ['users'] },
  linkIdentity: { method: 'POST', path: `${api}/gatehouse/users/:id/link/`, changes: ['users'] },
  unlinkIdentities: { method: 'POST', path: `${api}/gatehouse/users/:id/unlink/`, changes: ['users'] },
  mailPasswordReset: { method: 'PATCH', path: `${user}/password/reset/`, changes: ['users'] },
  mailKeyReset: { method: 'PATCH', path: `${user}/pubkey/reset/`, changes: ['users'] },
} as const;
