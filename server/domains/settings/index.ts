import { defineOperation, type Domain } from '../../engine/route';
import { anyone } from '../../engine/rules';
import { settingsOperations } from './operations';
import { publicSettings } from './publicSettings';
import { settings, settingsOf } from './values';

export const settingsDomain: Domain = {
  models: [settings],
  capabilities: (context) => (settingsOf(context).SAMPLE_DATA ? ['sampleData'] : []),
  routes: [
    ...settingsOperations,
    defineOperation('publicSettings', { rule: anyone, run: (context) => ({ data: publicSettings(context) }) }),
  ],
};
