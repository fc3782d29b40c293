import type accounts from './en/accounts.json';
import type applications from './en/applications.json';
import type assets from './en/assets.json';
import type audits from './en/audits.json';
import type common from './en/common.json';
import type navigation from './en/navigation.json';
import type organisations from './en/organisations.json';
import type permissions from './en/permissions.json';
import type personal from './en/personal.json';
import type settings from './en/settings.json';
import type users from './en/users.json';
import type { WithoutPlural } from './plural';

interface Namespaces {
  navigation: typeof navigation;
  accounts: typeof accounts;
  applications: typeof applications;
  assets: typeof assets;
  audits: typeof audits;
  organisations: typeof organisations;
  permissions: typeof permissions;
  personal: typeof personal;
  settings: typeof settings;
  users: typeof users;
}

/** `common` and `navigation` load at start-up. Each of the others loads with the first page that names it. */
export type Namespace = keyof Namespaces;

export type NavigationKey = keyof typeof navigation;

/** A key of `common`, or `namespace:key`. */
export type MessageKey =
  | WithoutPlural<keyof typeof common>
  | { [Name in Namespace]: `${Name}:${WithoutPlural<keyof Namespaces[Name] & string>}` }[Namespace];
