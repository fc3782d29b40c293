import { accountsFeature } from '@features/accounts/manifest';
import { applicationsFeature } from '@features/applications/manifest';
import { assetsFeature } from '@features/assets/manifest';
import { auditsFeature } from '@features/audits/manifest';
import { organisationsFeature } from '@features/organisations/manifest';
import { permissionsFeature } from '@features/permissions/manifest';
import { personalFeature } from '@features/personal/manifest';
import { settingsFeature } from '@features/settings/manifest';
import { usersFeature } from '@features/users/manifest';
import type { Feature } from '@kit/registry/manifest';

/** Their order is that of the entries within a menu section, and of the tabs that they add to a detail page. */
export const FEATURES: readonly Feature[] = [
  usersFeature,
  assetsFeature,
  applicationsFeature,
  accountsFeature,
  permissionsFeature,
  auditsFeature,
  organisationsFeature,
  settingsFeature,
  personalFeature,
];
