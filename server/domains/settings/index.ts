import type { Capability } from '@contract/settings/publicSettings';
import { defineOperation, type Domain } from '../../engine/requests/route';
import { anyone } from '../../engine/requests/rules';
import { brandImages } from './branding';
import { brandingOperations } from './brandingOperations';
import { hasImportedLicence, licenceOperations } from './licence';
import { settingsOperations } from './operations';
import { publicSettings } from './publicSettings';
import { settings, settingsOf } from './values';

export const settingsDomain: Domain = {
  models: [settings, brandImages],
  capabilities: (context): Capability[] => [
    ...(settingsOf(context).SAMPLE_DATA ? (['sampleData'] as const) : []),
    ...(hasImportedLicence(context) ? (['removableLicence'] as const) : []),
  ],
  routes: [
    ...settingsOperations,
    ...licenceOperations,
    ...brandingOperations,
    defineOperation('publicSettings', { rule: anyone, run: (context) => ({ data: publicSettings(context) }) }),
  ],
};
