/** The tables of the compact form, with their columns. Each line starts with the name of its table. */
export const TABLES = {
  moment: ['time', 'uses_known_since'],
  user: ['id', 'username', 'name', 'expires', 'mfa'],
  group: ['id', 'name'],
  member: ['user_id', 'group_id'],
  node: ['id', 'path', 'parent_id'],
  target: ['id', 'kind', 'name', 'address', 'protocols', 'organisation_id'],
  placement: ['target_id', 'node_id'],
  account: ['target_id', 'system_user_id', 'username'],
  system_user: ['id', 'name', 'username', 'protocol', 'priority', 'dynamic', 'manual'],
  rule: ['id', 'kind', 'name', 'actions', 'starts', 'ends'],
  rule_user: ['rule_id', 'user_id'],
  rule_group: ['rule_id', 'group_id'],
  rule_node: ['rule_id', 'node_id'],
  rule_target: ['rule_id', 'target_id'],
  rule_system_user: ['rule_id', 'system_user_id'],
  approval_rule: ['id', 'name', 'priority', 'organisation_id'],
  approval_match: ['approval_rule_id', 'list', 'value'],
  last_use: ['user_id', 'target_id', 'time'],
} as const;

export type TableName = keyof typeof TABLES;
export type TableRow<Name extends TableName> = Record<(typeof TABLES)[Name][number], string>;

/** Stands among the actions of a rule that was taken in an emergency, whose connections no approval rule holds. */
export const EMERGENCY_MARK = 'emergency';

/** What `approval_match` calls each list of an approval rule. */
export const MATCH_LISTS = {
  usernames: 'username',
  hostnames: 'hostname',
  addresses: 'address',
  systemUserNames: 'system_user',
  systemUsernames: 'system_username',
  protocols: 'protocol',
} as const;

/** An account that never expires has an empty cell. */
export const NEVER = Number.MAX_SAFE_INTEGER;
