import type { Created, Identified, InOrganisation } from './common';
import { typed } from './declaration';

export type GroupMappingRow = {
  source: 'ldap' | 'openid';
  source_display: string;
  /** A group's DN, or a value of the claim. */
  outside_group: string;
  claim: string;
  group: string;
  group_display: string;
  comment: string;
} & Identified &
  InOrganisation &
  Created;

/** `stays` is a member who was added by hand, and whom the directory does not list. */
export type MemberChange = { change: 'joins' | 'leaves' | 'stays'; user: string; group: string; organisation: string };

export type MappingForecast = {
  /** The first of them, leavers first. */
  changes: MemberChange[];
  counts: Record<MemberChange['change'], number>;
  warnings: string[];
};

export const groupMappingResources = {
  groupMappings: {
    path: '/api/v1/gatehouse/group-mappings/',
    row: typed<GroupMappingRow>(),
    nameField: 'outside_group',
    qualifierField: 'group_display',
    shows: ['groups'],
    changes: ['groupMembers'],
  },
} as const;

export const groupMappingOperations = {
  /** Takes a `source`. With the other fields of a mapping, it is worked out as if that were saved,
   * in place of the one whose id is `replaces`. */
  forecastMappings: { method: 'POST', path: '/api/v1/gatehouse/directory/groups/', answer: typed<MappingForecast>() },
} as const;
