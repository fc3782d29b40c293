import type { Model } from '../engine/model';
import { resourceRoutes } from '../engine/resourceRoutes';
import type { Domain, Route } from '../engine/route';
import { applicationsDomain } from './applications';
import { assetsDomain } from './assets';
import { auditsDomain } from './audits';
import { commonDomain } from './common';
import { identityDomain } from './identity';
import { permissionsDomain } from './permissions';
import { settingsDomain } from './settings';
import { signInDomain } from './signIn';

export const DOMAINS: Domain[] = [
  commonDomain,
  settingsDomain,
  identityDomain,
  signInDomain,
  assetsDomain,
  applicationsDomain,
  permissionsDomain,
  auditsDomain,
];

export const MODELS: ReadonlyMap<string, Model> = new Map(
  DOMAINS.flatMap(({ models }) => models).map((model) => [model.name, model]),
);

export const ROUTES: readonly Route[] = DOMAINS.flatMap(({ models, routes = [] }) => [
  ...models.flatMap(resourceRoutes),
  ...routes,
]);
