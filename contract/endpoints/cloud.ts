import type { Json } from '../api/json';
import type { CloudAttribute, CloudProvider } from '../assets/cloud';
import type { Created, Identified, InOrganisation, Scheduled, StartedTask } from './common';
import { typed } from './declaration';

export type CloudAccountRow = {
  name: string;
  provider: CloudProvider;
  provider_display: string;
  attrs?: Partial<Record<CloudAttribute, Json>>;
  /** Null until it has been tested. */
  validity: boolean | null;
  comment: string;
} & Identified &
  Created &
  InOrganisation;

export type SyncTaskRow = {
  name: string;
  account: string;
  account_display: string;
  regions: string[];
  hostname_strategy: string;
  node: string | null;
  node_display: string;
  unix_admin_user: string | null;
  windows_admin_user: string | null;
  admin_user_display: string;
  protocols: string[];
  ip_network_segment_group: string[];
  is_always_update: boolean;
  history_count: number;
  instance_count: number;
  date_last_sync: string | null;
  comment: string;
} & Identified &
  Scheduled &
  Created &
  InOrganisation;

/** A core's values for `status` are not known. */
export type SyncResult = Identified & { date_sync: string; status: string | number; status_display: string };

export type SyncRunRow = SyncResult & { summary: Record<'new' | 'sync' | 'unsync' | 'released', number> };

export type SyncInstanceRow = SyncResult & {
  instance_id: string;
  region: string;
  asset: string | null;
  asset_display: string;
};

const base = '/api/v1/xpack/cloud';
const tasks = `${base}/sync-instance-tasks`;

export const cloudResources = {
  cloudAccounts: { path: `${base}/accounts/`, row: typed<CloudAccountRow>(), qualifierField: 'provider_display' },
  syncTasks: { path: `${tasks}/`, row: typed<SyncTaskRow>(), shows: ['cloudAccounts', 'nodes', 'assets'] },
  syncHistory: {
    path: `${tasks}/:syncTask/history/`,
    row: typed<SyncRunRow>(),
    nameField: 'date_sync',
    shows: ['syncTasks', 'assets'],
  },
  syncInstances: {
    path: `${tasks}/:syncTask/instances/`,
    row: typed<SyncInstanceRow>(),
    nameField: 'instance_id',
    shows: ['syncTasks', 'assets'],
  },
} as const;

export const cloudOperations = {
  testCloudAccount: { method: 'GET', path: `${base}/accounts/:id/test-connective/`, changes: ['cloudAccounts'] },
  /** Takes an `account_id`. */
  cloudRegions: {
    method: 'GET',
    path: `${base}/regions/`,
    answer: typed<{ regions: { id: string; name: string }[] }>(),
  },
  runSyncTask: { method: 'GET', path: `${tasks}/:id/run/`, answer: typed<StartedTask>(), changes: ['syncTasks'] },
  removeReleasedAssets: { method: 'DELETE', path: `${tasks}/:id/released-assets/`, changes: ['syncTasks', 'assets'] },
} as const;
