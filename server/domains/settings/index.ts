import { defineOperation, type Domain } from '../../engine/route';
import { anyone } from '../../engine/rules';
import { publicSettings } from './publicSettings';
import { settings } from './values';

export const settingsDomain: Domain = {
  models: [settings],
  routes: [defineOperation('publicSettings', { rule: anyone, run: (context) => ({ data: publicSettings(context) }) })],
};
