import type { Model } from '../engine/models/model';
import { resourceRoutes } from '../engine/requests/resourceRoutes';
import type { Domain, Route } from '../engine/requests/route';
import { addHostDomain } from './addHost';
import { applicationsDomain } from './applications';
import { assetsDomain } from './assets';
import { auditPackDomain } from './auditPack';
import { auditsDomain } from './audits';
import { backupsDomain } from './backups';
import { campaignsDomain } from './campaigns';
import { cleaningDomain } from './cleaning';
import { cloudDomain } from './cloud';
import { commonDomain } from './common';
import { dashboardDomain } from './dashboard';
import { destinationsDomain } from './destinations';
import { directoryDomain } from './directory';
import { emergencyDomain } from './emergency';
import { explorerDomain } from './explorer';
import { hostsDomain } from './hosts';
import { identityDomain } from './identity';
import { jobsDomain } from './jobs';
import { leavingDomain } from './leaving';
import { mailDomain } from './mail';
import { messagesDomain } from './messages';
import { monitoringDomain } from './monitoring';
import { outputDomain } from './output';
import { permissionsDomain } from './permissions';
import { plansDomain } from './plans';
import { referenceDomain } from './reference';
import { reviewDomain } from './review';
import { secretsDomain } from './secrets';
import { sessionsDomain } from './sessions';
import { settingsDomain } from './settings';
import { signInDomain } from './signIn';
import { sshDomain } from './ssh';
import { terminalDomain } from './terminal';
import { ticketsDomain } from './tickets';
import { trailDomain } from './trail';
import { transferDomain } from './transfer';

/** From the lowest to the highest. The linter reads this order: a domain imports only those before it. */
export const DOMAINS: Domain[] = [
  commonDomain,
  settingsDomain,
  identityDomain,
  auditsDomain,
  trailDomain,
  mailDomain,
  messagesDomain,
  destinationsDomain,
  secretsDomain,
  assetsDomain,
  applicationsDomain,
  permissionsDomain,
  hostsDomain,
  addHostDomain,
  sessionsDomain,
  ticketsDomain,
  signInDomain,
  terminalDomain,
  jobsDomain,
  directoryDomain,
  emergencyDomain,
  plansDomain,
  leavingDomain,
  sshDomain,
  cloudDomain,
  reviewDomain,
  campaignsDomain,
  transferDomain,
  outputDomain,
  explorerDomain,
  dashboardDomain,
  cleaningDomain,
  auditPackDomain,
  backupsDomain,
  monitoringDomain,
  referenceDomain,
];

export const MODELS: ReadonlyMap<string, Model> = new Map(
  DOMAINS.flatMap(({ models }) => models).map((model) => [model.name, model]),
);

export const ROUTES: readonly Route[] = DOMAINS.flatMap(({ models, routes = [] }) => [
  ...models.flatMap(resourceRoutes),
  ...routes,
]);
