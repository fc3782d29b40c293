import type accounts from './en/accounts.json';
import type applications from './en/applications.json';
import type assets from './en/assets.json';
import type audits from './en/audits.json';
import type campaigns from './en/campaigns.json';
import type cloud from './en/cloud.json';
import type common from './en/common.json';
import type dashboard from './en/dashboard.json';
import type destinations from './en/destinations.json';
import type emergency from './en/emergency.json';
import type jobs from './en/jobs.json';
import type messages from './en/messages.json';
import type navigation from './en/navigation';
import type organisations from './en/organisations.json';
import type palette from './en/palette.json';
import type permissions from './en/permissions.json';
import type personal from './en/personal.json';
import type plans from './en/plans.json';
import type review from './en/review.json';
import type schedule from './en/schedule.json';
import type sessions from './en/sessions.json';
import type settings from './en/settings.json';
import type terminal from './en/terminal.json';
import type tickets from './en/tickets.json';
import type transfer from './en/transfer.json';
import type users from './en/users.json';
import type { WithoutPlural } from './plural';

interface Namespaces {
  navigation: typeof navigation;
  accounts: typeof accounts;
  applications: typeof applications;
  assets: typeof assets;
  audits: typeof audits;
  campaigns: typeof campaigns;
  cloud: typeof cloud;
  dashboard: typeof dashboard;
  destinations: typeof destinations;
  emergency: typeof emergency;
  jobs: typeof jobs;
  messages: typeof messages;
  organisations: typeof organisations;
  palette: typeof palette;
  permissions: typeof permissions;
  personal: typeof personal;
  plans: typeof plans;
  review: typeof review;
  schedule: typeof schedule;
  sessions: typeof sessions;
  settings: typeof settings;
  terminal: typeof terminal;
  tickets: typeof tickets;
  transfer: typeof transfer;
  users: typeof users;
}

/** `common` and `navigation` load at start-up. Each of the others loads with the first page that names it. */
export type Namespace = keyof Namespaces;

export type NavigationKey = keyof typeof navigation;

/** A key of `common`, or `namespace:key`. */
export type MessageKey =
  | WithoutPlural<keyof typeof common>
  | { [Name in Namespace]: `${Name}:${WithoutPlural<keyof Namespaces[Name] & string>}` }[Namespace];
