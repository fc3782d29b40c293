export const APPLICATION_TYPES = {
  db: ['mysql', 'oracle', 'postgresql', 'mariadb'],
  remote_app: ['chrome', 'mysql_workbench', 'vmware_client', 'custom'],
  cloud: ['k8s'],
} as const;

export type ApplicationCategory = keyof typeof APPLICATION_TYPES;
export type ApplicationType = (typeof APPLICATION_TYPES)[ApplicationCategory][number];

export const APPLICATION_CATEGORIES = ['db', 'remote_app', 'cloud'] as const;
export const ALL_APPLICATION_TYPES = [
  ...APPLICATION_TYPES.db,
  ...APPLICATION_TYPES.remote_app,
  ...APPLICATION_TYPES.cloud,
] as const;

export function categoryOf(type: string): ApplicationCategory | undefined {
  return APPLICATION_CATEGORIES.find((category) => (APPLICATION_TYPES[category] as readonly string[]).includes(type));
}

/** The protocol of the system users that can open an application of this type. */
export function protocolFor(type: string): string {
  return categoryOf(type) === 'remote_app' ? 'rdp' : type;
}

export const REMOTE_APP_PATHS = {
  chrome: 'C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe',
  mysql_workbench: 'C:\\Program Files\\MySQL\\MySQL Workbench 8.0 CE\\MySQLWorkbench.exe',
  vmware_client:
    'C:\\Program Files (x86)\\VMware\\Infrastructure\\Virtual Infrastructure Client\\Launcher\\VpxClient.exe',
} as const;
