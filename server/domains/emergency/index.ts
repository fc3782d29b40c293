import type { Domain } from '../../engine/requests/route';
import { accessModels } from './accesses';
import { leaverListeners } from './leavers';
import { noteEarlyEnds, reviewOperations } from './reviewing';
import { ruleModels, rulesNamingCaller } from './rules';
import { takingOperations } from './taking';

export const emergencyDomain: Domain = {
  models: [...ruleModels, ...accessModels],
  routes: [...takingOperations, ...reviewOperations],
  capabilities: () => ['emergencyAccess'],
  everyMinute: noteEarlyEnds,
  hears: {
    ...leaverListeners,
    emergencyRulesSought: ({ rules }, context) => void rules.push(...rulesNamingCaller(context).map(({ id }) => id)),
  },
};
