import type { Identified, InOrganisation } from './common';
import { typed } from './declaration';

/** A line that a recorded session displayed. */
export type OutputRow = {
  line: string;
  session: string;
  /** Where in the recording. */
  seconds: number;
  datetime: string;
  user: string;
  user_id: string;
  asset: string;
  asset_id: string;
  system_user: string;
} & Identified &
  InOrganisation;

export const outputResources = {
  output: { path: '/api/v1/gatehouse/output/', row: typed<OutputRow>(), nameField: 'line' },
} as const;
