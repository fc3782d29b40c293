export { assetFilter, assetOnLogIds, hasLogIds, userAndAssetFilters, usernameFilter } from './names/filters';
export { partsOf, textsCalled } from './names/storedOnCore';
export { Changes } from './operationLogs/Changes';
