import type { ReactNode } from 'react';
import type { ResourceName, WritableOf } from '@contract/endpoints';
import { membersIn, type Row } from '@contract/api/json';
import type { Send } from '@store/send';
import type { FormValues } from '../form/definition';
import type { MessageKey } from '../text/useText';
import type { Tools } from '../ui/useTools';

/** What is about to happen to one record. */
export interface Write<Item = Row> {
  kind: 'create' | 'update' | 'delete';
  resource: ResourceName;
  /** As it is stored. Empty for a new one. */
  record: Partial<Item>;
  /** The fields that are set. */
  values?: FormValues<Item>;
  /** By field, the members that join a list or leave it, whatever else it holds by then. */
  added?: Partial<Item>;
  removed?: Partial<Item>;
  /** Where it shows, if that is not the current organisation. Writes that are previewed together share it. */
  organisation?: string;
}

export function isWriteTo<Name extends ResourceName>(
  resource: Name,
): (write: Write) => write is Write & Write<WritableOf<Name>> {
  return (write): write is Write & Write<WritableOf<Name>> => write.resource === resource;
}

export interface Forecast {
  content: ReactNode;
  /** Set when something is taken away. Whatever does not ask anyway then asks this. */
  question?: MessageKey;
}

export interface ForecastContext extends Pick<Tools, 'viewer' | 'language' | 't'> {
  /** Reads each address once for as long as a preview is shown. */
  send: Send;
  /** Aborted once the forecast is no longer wanted or shown. */
  signal: AbortSignal;
  /** Nothing will be shown unless there is a `question`, so what can only add need not be looked into. */
  isForQuestion: boolean;
}

/** Works out what some writes would bring about elsewhere. Undefined when there is nothing to say. */
export type Forecaster = (writes: readonly Write[], context: ForecastContext) => Promise<Forecast | undefined>;

export const touches = ({ values, added, removed }: Write, field: string): boolean =>
  [values, added, removed].some((fields) => fields?.[field] !== undefined);

/** The members of a list after the write, given those that it has. */
export function membersAfter({ values, added, removed }: Write, field: string, present: readonly string[]): string[] {
  const members = new Set(values?.[field] === undefined ? present : membersIn(values, field));
  for (const id of membersIn(added, field)) members.add(id);
  for (const id of membersIn(removed, field)) members.delete(id);
  return [...members];
}
