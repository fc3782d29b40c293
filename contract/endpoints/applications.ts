import type { TreeItem } from '../api/tree';
import type { ApplicationCategory, ApplicationType } from '../assets/applications';
import type { Created, Identified, InOrganisation, Updated } from './common';
import { typed } from './declaration';

export type ApplicationKind = {
  category: ApplicationCategory;
  category_display: string;
  type: ApplicationType;
  type_display: string;
};

/** Each type has some of these, and a list of several categories has none. */
export type ApplicationAttributes = {
  host?: string | null;
  port?: number | null;
  database?: string | null;
  cluster?: string | null;
  asset?: string | null;
  asset_info?: { id?: string; hostname?: string };
  path?: string | null;
};

export type GrantedApplicationRow = {
  name: string;
  attrs: ApplicationAttributes;
  domain: string | null;
  comment: string;
} & Identified &
  ApplicationKind &
  InOrganisation;

export type ApplicationRow = GrantedApplicationRow & Created & Updated;

export type ApplicationAccountRow = {
  app: string;
  app_display: string;
  systemuser: string;
  systemuser_display: string;
  username: string;
  version: number;
} & Identified &
  ApplicationKind &
  InOrganisation;

const base = '/api/v1/applications';

const ofCategory = (category: string) =>
  ({
    path: `${base}/applications/`,
    row: typed<ApplicationRow>(),
    parameters: { category },
    shows: ['applications', 'assets', 'domains'],
    changes: ['applications', 'domains'],
  }) as const;

export const applicationResources = {
  remoteApps: ofCategory('remote_app'),
  databases: ofCategory('db'),
  clusters: ofCategory('cloud'),
  applications: {
    path: `${base}/applications/`,
    row: typed<ApplicationRow>(),
    shows: ['assets', 'domains'],
    changes: ['domains'],
  },
  applicationAccounts: {
    path: `${base}/accounts/`,
    row: typed<ApplicationAccountRow>(),
    nameField: 'app_display',
    qualifierField: 'systemuser_display',
    shows: ['applications', 'systemUsers', 'applicationPermissions'],
    changes: ['systemUsers'],
  },
} as const;

export const applicationOperations = {
  applicationTree: {
    method: 'GET',
    path: `${base}/applications/tree/`,
    answer: typed<TreeItem[]>(),
    shows: ['applications'],
  },
  applicationAccountSecret: {
    method: 'GET',
    path: `${base}/account-secrets/:id/`,
    answer: typed<ApplicationAccountRow & { password: string }>(),
  },
} as const;
