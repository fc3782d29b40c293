import type { Domain } from '../../engine/requests/route';
import { applicationPermissionModels } from './applicationPermissions';
import { assetLoginRuleModels } from './assetLoginRules';
import { assetPermissionLinks, assetPermissions } from './assetPermissions';
import { favourites } from './favourites';
import { grantedAssets } from './grantedAssets';
import { ruleViews } from './ruleViews';

export const permissionsDomain: Domain = {
  models: [
    assetPermissions,
    ...assetPermissionLinks,
    ...ruleViews,
    ...grantedAssets.models,
    favourites,
    ...applicationPermissionModels,
    ...assetLoginRuleModels,
  ],
  capabilities: () => ['accessEnd', 'treeByLevel'],
  routes: grantedAssets.routes,
};
