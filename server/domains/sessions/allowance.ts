import type { Named } from '@contract/endpoints/sessions';
import { dictionary } from '../../engine/fields/structures';
import { computed } from '../../engine/models/derived';
import type { Computed } from '../../engine/models/model';

/** What allowed a session. It is kept as it was at the start, since grants and tickets change and go. */
export type Allowance = Partial<Record<'grants' | 'tickets' | 'approvers', Named[]>>;

export const allowanceFacts = { allowed_by: dictionary<Allowance, true>({ hidden: true }) };

type Allowed = { allowed_by: Allowance };

const listOf = (kind: keyof Allowance): Computed<Allowed, Named[]> =>
  computed(({ allowed_by }: Allowed) => allowed_by[kind] ?? []);

const namesOf = (kind: keyof Allowance): Computed<Allowed, string> =>
  computed(({ allowed_by }: Allowed) => allowed_by[kind]?.map(({ name }) => name).join(', ') ?? '');

export const allowanceOnWire = {
  grants: listOf('grants'),
  grants_display: namesOf('grants'),
  tickets: listOf('tickets'),
  tickets_display: namesOf('tickets'),
  approvers: listOf('approvers'),
  approvers_display: namesOf('approvers'),
};
