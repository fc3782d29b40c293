const KEY_PAIR = ['access_key_id', 'access_key_secret'] as const;
const AZURE = ['client_id', 'client_secret', 'tenant_id', 'subscription_id'] as const;

/** Each provider's `attrs`. Both are in the order that people see them in. */
export const CLOUD_ATTRIBUTES = {
  aliyun: KEY_PAIR,
  qcloud: KEY_PAIR,
  aws_china: KEY_PAIR,
  aws_international: KEY_PAIR,
  huaweicloud: KEY_PAIR,
  azure: AZURE,
  azure_international: AZURE,
  vmware: ['host', 'port', 'username', 'password'],
  nutanix: [...KEY_PAIR, 'api_endpoint'],
  qingcloud_private: [...KEY_PAIR, 'api_endpoint'],
  huaweicloud_private: ['sc_username', 'sc_password', 'domain_name', 'oc_username', 'oc_password', 'api_endpoint'],
  gcp: ['service_account_key'],
} as const;

export type CloudProvider = keyof typeof CLOUD_ATTRIBUTES;

export type CloudAttribute = (typeof CLOUD_ATTRIBUTES)[CloudProvider][number];

export const CLOUD_PROVIDERS = Object.keys(CLOUD_ATTRIBUTES) as [CloudProvider, ...CloudProvider[]];

export const findProvider = (name: string | undefined): CloudProvider | undefined =>
  CLOUD_PROVIDERS.find((provider) => provider === name);

/** It becomes part of a host name. */
export const isRegionName = (name: string): boolean => /^[a-z\d]+(-[a-z\d]+)*$/.test(name);
