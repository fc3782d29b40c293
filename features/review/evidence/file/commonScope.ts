import { type Ledger, ledgerOf } from '@spreadsheets/evidence/ledger';
import { narrowed, type Scope, ALL_PARTS } from '@spreadsheets/evidence/scope';
import type { Evidence } from './read';

/** Undefined for rows that would have to be narrowed by more than one user. */
function ledgerWithin(evidence: Evidence, scope: Scope): Ledger | undefined {
  const own = evidence.seal.scope;
  const further: Scope = {};
  for (const part of ALL_PARTS) further[part] = own[part] ? undefined : scope[part];
  if ('snapshot' in evidence) return ledgerOf(narrowed(evidence.snapshot, further));
  const { ledger } = evidence;
  const { node, group, user, users, assets } = further;
  if (node ?? group ?? users ?? assets) return undefined;
  if (!user) return ledger;
  return {
    classes: ledger.classes,
    people: ledger.people.filter(({ id }) => id === user.id),
    entriesOf: (id) => (id === user.id ? ledger.entriesOf(id) : []),
  };
}

/**
 * What only one of two files covers is no change of access, so both are cut down to the narrower scope. Undefined where
 * that cannot be done.
 */
export function inCommonScope(
  first: Evidence,
  second: Evidence,
): { scope: Scope; earlier: Ledger; later: Ledger } | undefined {
  const scope = { ...first.seal.scope, ...second.seal.scope };
  if (ALL_PARTS.some((part) => first.seal.scope[part] && first.seal.scope[part].id !== scope[part]?.id))
    return undefined;
  const isInOrder = Date.parse(first.seal.time) <= Date.parse(second.seal.time);
  const earlier = ledgerWithin(isInOrder ? first : second, scope);
  const later = earlier && ledgerWithin(isInOrder ? second : first, scope);
  return earlier && later && { scope, earlier, later };
}
