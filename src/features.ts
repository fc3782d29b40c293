import { accountsFeature } from '@features/accounts/manifest';
import { applicationsFeature } from '@features/applications/manifest';
import { assetsFeature } from '@features/assets/manifest';
import { auditsFeature } from '@features/audits/manifest';
import { campaignsFeature } from '@features/campaigns/manifest';
import { cloudFeature } from '@features/cloud/manifest';
import { dashboardFeature } from '@features/dashboard/manifest';
import { destinationsFeature } from '@features/destinations/manifest';
import { emergencyFeature } from '@features/emergency/manifest';
import { jobsFeature } from '@features/jobs/manifest';
import { messagesFeature } from '@features/messages/manifest';
import { organisationsFeature } from '@features/organisations/manifest';
import { permissionsFeature } from '@features/permissions/manifest';
import { personalFeature } from '@features/personal/manifest';
import { plansFeature } from '@features/plans/manifest';
import { reviewFeature } from '@features/review/manifest';
import { sessionsFeature } from '@features/sessions/manifest';
import { settingsFeature } from '@features/settings/manifest';
import { terminalPages } from '@features/terminal/manifest';
import { templatesFeature } from '@features/templates/manifest';
import { ticketsFeature } from '@features/tickets/manifest';
import { usersFeature } from '@features/users/manifest';
import type { Feature } from '@kit/registry/manifest';

/** Their order is that of the entries within a menu section, and of the tabs that they add to a detail page. */
export const FEATURES: readonly Feature[] = [
  dashboardFeature,
  usersFeature,
  assetsFeature,
  applicationsFeature,
  accountsFeature,
  permissionsFeature,
  cloudFeature,
  sessionsFeature,
  auditsFeature,
  jobsFeature,
  plansFeature,
  messagesFeature,
  destinationsFeature,
  ticketsFeature,
  reviewFeature,
  campaignsFeature,
  emergencyFeature,
  organisationsFeature,
  settingsFeature,
  templatesFeature,
  personalFeature,
];

/** What the same page shows at the addresses outside the console's base. */
export const TERMINAL_FEATURES: readonly Feature[] = [terminalPages];
