import { personLabel } from '@contract/identity/identity';
import type { Context } from '../../engine/requests/context';
import type { Field } from '../../engine/fields/field';
import { choice, text } from '../../engine/fields/scalars';
import type { Computed } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { findReferenced } from '../common/beyondScope';

export const OUTCOMES = ['ran', 'denied', 'approved', 'rejected'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const outcomeField = (): Field<Outcome> => choice('commandOutcome', OUTCOMES, { readOnly: true, filter: true });

/** Whoever decided on a command that was held, under their names at that time. */
export const reviewerFacts = {
  reviewer_id: text({ readOnly: true, max: 36 }),
  reviewer: text({ hidden: true }),
  reviewer_username: text({ hidden: true }),
};

export type Reviewer = Record<keyof typeof reviewerFacts, string>;

/** What became of a command that the filters have judged. */
export type Ruling = { outcome: Outcome } & Partial<Reviewer>;

export function reviewerValues({ id, name, username }: Stored<'users'>): Reviewer {
  return { reviewer_id: id, reviewer: name, reviewer_username: username };
}

/** Nobody has decided a ticket that timed out or was withdrawn. */
export function reviewerOf(context: Context, ticketId: string): Reviewer | undefined {
  const step = findReferenced(context, 'tickets', ticketId)?.process_map.at(-1);
  const isDecided = step?.state === 'approved' || step?.state === 'rejected';
  const user = isDecided ? context.lookup('users', step.decided?.by ?? '') : undefined;
  return user && reviewerValues(user);
}

export const outcomeDisplay: Computed<Reviewer & { outcome: Outcome | null }, string> = {
  value({ outcome, reviewer, reviewer_username }, { request, t }) {
    if (!outcome) return '';
    if (!reviewer) return choiceName(request.language, 'commandOutcome', outcome);
    const name = personLabel(reviewer, reviewer_username);
    return t(outcome === 'approved' ? 'command.approvedBy' : 'command.rejectedBy', { name });
  },
};
