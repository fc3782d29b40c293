const base = '/api/v1/settings';
const addOn = '/api/v1/xpack';

/** Each takes a `category`. */
const categoryOperations = {
  settings: { method: 'GET', path: `${base}/setting/`, shows: ['users'] },
  settingsMetadata: { method: 'OPTIONS', path: `${base}/setting/` },
  saveSettings: { method: 'PATCH', path: `${base}/setting/`, changes: ['users'] },
} as const;

export const settingsResources = {
  directoryUsers: { path: `${base}/ldap/users/`, qualifierField: 'username', shows: ['users'] },
} as const;

export const settingsOperations = {
  ...categoryOperations,
  testMail: { method: 'POST', path: `${base}/mail/testing/` },
  /** For an enterprise chat or a text-message service, named by its category. */
  testProvider: { method: 'POST', path: `${base}/:provider/testing/` },
  smsBackends: { method: 'GET', path: `${base}/sms/backend/` },
  testDirectory: { method: 'POST', path: `${base}/ldap/testing/config/` },
  testDirectoryLogin: { method: 'POST', path: `${base}/ldap/testing/login/` },
  /** The list's own address. A core answers 409 there for as long as it is reading the directory. */
  readDirectory: { method: 'GET', path: settingsResources.directoryUsers.path },
  forgetDirectory: { method: 'GET', path: `${base}/ldap/cache/refresh/`, changes: [] },
  importDirectoryUsers: { method: 'POST', path: `${base}/ldap/users/import/`, changes: ['users'] },
  // A core serves these five without a trailing slash.
  licence: { method: 'GET', path: `${addOn}/license/detail`, shows: ['organisations'] },
  importLicence: { method: 'POST', path: `${addOn}/license/import`, changes: ['organisations'] },
  branding: { method: 'GET', path: `${addOn}/interface/setting` },
  saveBranding: { method: 'PUT', path: `${addOn}/interface/setting` },
  restoreBranding: { method: 'GET', path: `${addOn}/interface/restore`, changes: [] },
  brandingMetadata: { method: 'OPTIONS', path: `${addOn}/interface/setting` },
  removeLicence: { method: 'DELETE', path: '/api/v1/gatehouse/licence/', changes: ['organisations'] },
  /** Takes periods by their settings' names. */
  directoryLeavers: { method: 'GET', path: '/api/v1/gatehouse/directory/leavers/' },
  syncDirectory: { method: 'POST', path: '/api/v1/gatehouse/directory/sync/', changes: ['users'] },
  cleaningPreview: { method: 'GET', path: '/api/v1/gatehouse/cleaning/' },
  brandImage: { method: 'GET', path: '/api/v1/gatehouse/branding/:id/' },
} as const;
