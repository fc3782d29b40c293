import { typed } from './declaration';

const path = '/api/v1/gatehouse/hosts/';

/** The body of both calls. Adding also takes the `fingerprint` that the check showed. */
export type NewHost = {
  address: string;
  username: string;
  password: string;
  private_key: string;
  passphrase: string;
  users: string[];
  user_groups: string[];
  date_expired: string;
  hostname: string;
  node: string;
  platform: string;
  domain: string;
};

export type HostCheck = {
  /** As `host:port`. */
  address: string;
  key_type: string;
  fingerprint: string;
  is_pinned: boolean;
  /** The name of the asset that stands for it already. */
  known_as: string | null;
  /** The permissions that would cover a new asset through its node: their number, and the first few names. */
  inherited: { count: number; names: string[] };
};

export type UsedRecord = { id: string; name: string; is_new: boolean };

export type AddedHost = {
  asset: UsedRecord;
  system_user: UsedRecord;
  permission: UsedRecord;
  date_expired: string;
  /** Whether the caller is among those who may use it. */
  can_connect: boolean;
};

export const addHostOperations = {
  /** Sends the host no login, and stores nothing. */
  checkHost: { method: 'POST', path: `${path}check/`, answer: typed<HostCheck>() },
  addHost: {
    method: 'POST',
    path,
    answer: typed<AddedHost>(),
    changes: ['assets', 'nodes', 'systemUsers', 'accounts', 'assetPermissions', 'hostKeys'],
  },
} as const;
