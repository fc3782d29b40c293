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

/** A command as it is stored, with its credentials. */
type Revealed = { command: string; output?: string };

const own = '/api/v1/gatehouse';

const revealing = { method: 'POST', answer: typed<Revealed>(), changes: ['operationLogs'] } as const;

export const outputOperations = {
  revealCommand: { ...revealing, path: `${own}/commands/:id/reveal/` },
  revealBatchCommand: { ...revealing, path: `${own}/batch-commands/:id/reveal/` },
  revealHeldCommand: { ...revealing, path: `${own}/tickets/:id/reveal/` },
} as const;

export const outputResources = {
  output: { path: `${own}/output/`, row: typed<OutputRow>(), nameField: 'line' },
} as const;
