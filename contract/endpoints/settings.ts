const path = '/api/v1/settings/setting/';

/** Each takes a `category`. */
export const settingsOperations = {
  settings: { method: 'GET', path },
  settingsMetadata: { method: 'OPTIONS', path },
  saveSettings: { method: 'PATCH', path, changes: ['users'] },
} as const;

export const settingsResources = {} as const;
