import { useEffect, useState } from 'react';
import type { AssetSuggestion } from '@contract/endpoints/assets';
import type { SystemUserSuggestion } from '@contract/endpoints/tickets';
import { hasExtension } from '@contract/settings/publicSettings';
import type { TicketRow } from '@contract/tickets/tickets';
import { type ApiError, isApiError } from '@store/apiError';
import { useSend, useViewer } from '@store/hooks';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';

/** The suggestions are all of the inventory that an applicant may read, and an answer holds no more than this. */
const IDS_PER_CALL = 10;

type Suggestion = { id: string } & Partial<AssetSuggestion & SystemUserSuggestion>;

export const SUGGESTION_LABELS = {
  assetSuggestions: ({ hostname, protocols = [] }) => `${hostname}(${protocols.join(', ')})`,
  systemUserSuggestions: ({ name, username }) => `${name}(${username || '*'})`,
  applicationSuggestions: ({ name = '' }) => name,
} satisfies Record<string, (found: Suggestion) => string>;

/** The fields of a request's `meta` that name records, and where those are looked up. */
export const PICKED = {
  apply_assets: 'assetSuggestions',
  apply_applications: 'applicationSuggestions',
  apply_system_users: 'systemUserSuggestions',
} as const;

type PickedField = keyof typeof PICKED;

/** What a request starts from: an earlier ticket, or the picks that a link carries. */
export type Earlier = Pick<TicketRow, 'org_id' | 'meta'>;

/** What has become of one field's picks since an earlier ticket. */
export interface EarlierPicks {
  field: PickedField;
  /** The labels of those that still exist, by id. */
  remaining: Map<string, string>;
  goneCount: number;
  /** Longer than `goneCount` where a core leaves open whether one was deleted or renamed. */
  goneNames: string[];
}

function namesOfGone(
  { meta }: Earlier,
  field: PickedField,
  found: readonly Suggestion[],
  isInOrder: boolean,
): string[] {
  const ids = meta[field] ?? [];
  const names = meta[`${field}_display`] ?? [];
  if (isInOrder) return names.filter((_, index) => !found.some(({ id }) => id === ids[index]));
  // A core keeps the names in an order of its own, each as `name(details)`.
  const present = found.map(({ hostname, name }) => hostname ?? name ?? '');
  return names.filter((stored) => !present.some((name) => stored === name || stored.startsWith(`${name}(`)));
}

async function lookUp(ticket: Earlier, field: PickedField, send: Send, isInOrder: boolean): Promise<EarlierPicks> {
  const resource = PICKED[field];
  const ids = ticket.meta[field] ?? [];
  const found: Suggestion[] = [];
  for (let start = 0; start < ids.length; start += IDS_PER_CALL) {
    const some = ids.slice(start, start + IDS_PER_CALL);
    const { results } = await send(resourceApi(resource).list, {
      parameters: { oid: ticket.org_id, ids: some.join(',') },
    });
    found.push(...results.filter(({ id }) => some.includes(id)));
  }
  return {
    field,
    remaining: new Map(found.map((row) => [row.id, SUGGESTION_LABELS[resource](row)])),
    goneCount: ids.length - found.length,
    goneNames: namesOfGone(ticket, field, found, isInOrder),
  };
}

interface Looked {
  data?: EarlierPicks[];
  error?: ApiError;
}

/** Looks once, when it is mounted: the form that starts from the answer must not be reset under the user's hands. */
export function useEarlierPicks(earlier: Earlier): Looked & { refetch: () => void } {
  const send = useSend();
  const isInOrder = hasExtension(useViewer().settings, 'ticketTracking');
  const [attempt, setAttempt] = useState({ ticket: earlier });
  const [looked, setLooked] = useState<Looked>({});
  useEffect(() => {
    const fields = Object.keys(PICKED) as PickedField[];
    Promise.all(fields.map((field) => lookUp(attempt.ticket, field, send, isInOrder))).then(
      (data) => setLooked({ data }),
      (error: unknown) => setLooked({ error: isApiError(error) ? error : { status: 'network' } }),
    );
  }, [attempt, send, isInOrder]);
  return { ...looked, refetch: () => setAttempt({ ticket: earlier }) };
}
