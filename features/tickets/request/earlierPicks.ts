import { useEffect, useState } from 'react';
import { type Row, textOf, textsOf } from '@contract/api/json';
import { hasExtension } from '@contract/settings/publicSettings';
import type { TicketRow } from '@contract/tickets/tickets';
import type { Picker } from '@kit/form/inputs/picker';
import { type ApiError, isApiError } from '@store/apiError';
import { useSend, useViewer } from '@store/hooks';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';

/** The suggestions are all of the inventory that an applicant may read, and an answer holds no more than this. */
const IDS_PER_CALL = 10;

export const SUGGESTION_LABELS = {
  assetSuggestions: ({ hostname, protocols }) => `${textOf(hostname)}(${textOf(protocols)})`,
  systemUserSuggestions: ({ name, username }) => `${textOf(name)}(${textOf(username) || '*'})`,
  applicationSuggestions: ({ name }) => textOf(name),
} satisfies Record<string, Picker['label']>;

/** The fields of a request's `meta` that name records, and where those are looked up. */
export const PICKED = {
  apply_assets: 'assetSuggestions',
  apply_applications: 'applicationSuggestions',
  apply_system_users: 'systemUserSuggestions',
} as const;

type PickedField = keyof typeof PICKED;

/** What has become of one field's picks since an earlier ticket. */
export interface EarlierPicks {
  field: PickedField;
  /** The labels of those that still exist, by id. */
  remaining: Map<string, string>;
  goneCount: number;
  /** Longer than `goneCount` where a core leaves open whether one was deleted or renamed. */
  goneNames: string[];
}

function namesOfGone({ meta }: TicketRow, field: PickedField, found: readonly Row[], isInOrder: boolean): string[] {
  const ids = textsOf(meta[field]);
  const names = textsOf(meta[`${field}_display`]);
  if (isInOrder) return names.filter((_, index) => !found.some(({ id }) => id === ids[index]));
  // A core keeps the names in an order of its own, each as `name(details)`.
  const present = found.map(({ hostname, name }) => textOf(hostname ?? name));
  return names.filter((stored) => !present.some((name) => stored === name || stored.startsWith(`${name}(`)));
}

async function lookUp(ticket: TicketRow, field: PickedField, send: Send, isInOrder: boolean): Promise<EarlierPicks> {
  const resource = PICKED[field];
  const ids = textsOf(ticket.meta[field]);
  const found: Row[] = [];
  for (let start = 0; start < ids.length; start += IDS_PER_CALL) {
    const some = ids.slice(start, start + IDS_PER_CALL);
    const { results } = await send(resourceApi(resource).list, {
      parameters: { oid: ticket.org_id, ids: some.join(',') },
    });
    found.push(...results.filter(({ id }) => some.includes(textOf(id))));
  }
  return {
    field,
    remaining: new Map(found.map((row) => [textOf(row.id), SUGGESTION_LABELS[resource](row)])),
    goneCount: ids.length - found.length,
    goneNames: namesOfGone(ticket, field, found, isInOrder),
  };
}

interface Looked {
  data?: EarlierPicks[];
  error?: ApiError;
}

/** Looks once, when it is mounted: the form that starts from the answer must not be reset under the user's hands. */
export function useEarlierPicks(earlier: TicketRow): Looked & { refetch: () => void } {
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
