import type { ReactNode } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { type Row, textsOf } from '@contract/api/json';
import type { Send } from '@store/send';
import type { MessageKey } from '../text/useText';
import type { Tools } from '../ui/useTools';

/** What is about to happen to one record. */
export interface Write {
  kind: 'create' | 'update' | 'delete';
  resource: ResourceName;
  /** As it is stored. Empty for a new one. */
  record: Row;
  /** The fields that are set. */
  values?: Row;
  /** By field, the members that join a list or leave it, whatever else it holds by then. */
  added?: Row;
  removed?: Row;
  /** Where it shows, if that is not the current organisation. Writes that are previewed together share it. */
  organisation?: string;
}

export interface Forecast {
  content: ReactNode;
  /** Set when something is taken away. Whatever does not ask anyway then asks this. */
  question?: MessageKey;
}

export interface ForecastContext extends Pick<Tools, 'viewer' | 'language' | 't'> {
  /** Reads each address once for as long as a preview is shown. */
  send: Send;
  /** Nothing will be shown unless there is a `question`, so what can only add need not be looked into. */
  isForQuestion: boolean;
}

/** Works out what some writes would bring about elsewhere. Undefined when there is nothing to say. */
export type Forecaster = (writes: readonly Write[], context: ForecastContext) => Promise<Forecast | undefined>;

export const touches = ({ values, added, removed }: Write, field: string): boolean =>
  [values, added, removed].some((fields) => fields?.[field] !== undefined);

/** The members of a list after the write, given those that it has. */
export function membersAfter({ values, added, removed }: Write, field: string, present: readonly string[]): string[] {
  const members = new Set(values?.[field] === undefined ? present : textsOf(values[field]));
  for (const id of textsOf(added?.[field])) members.add(id);
  for (const id of textsOf(removed?.[field])) members.delete(id);
  return [...members];
}
