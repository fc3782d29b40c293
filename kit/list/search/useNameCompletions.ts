import { skipToken } from '@reduxjs/toolkit/query';
import { useOrganisationId } from '@store/hooks';
import { useText } from '../../text/useText';
import { useSettledText } from '../../ui/useSettledText';
import { type Filter, withoutNegation } from './filters';
import { nameCompletions } from './nameQueries';
import { nameOption, type Suggestion, valueAtHand } from './suggestions';
import type { ListDefinition } from '../definition';

/** The records that the name being typed may stand for. They arrive late, so they go below the other suggestions. */
export function useNameCompletions(
  definition: ListDefinition,
  filters: readonly Filter[],
  text: string,
  pending: Filter | undefined,
): Suggestion[] {
  const t = useText();
  const organisation = useOrganisationId();
  const atHand = valueAtHand(text, filters, pending);
  const source = atHand && definition.nameFilters?.[withoutNegation(atHand.filter.key)];
  const question = source ? `${atHand.filter.key}:${atHand.typed}` : '';
  const isSettled = useSettledText(question) === question;
  const { currentData: data = [] } = nameCompletions.useQuery(
    source && isSettled ? { organisation, filter: source, text: atHand.typed } : skipToken,
  );
  return data.map((named) => ({ ...nameOption(named, t), ...atHand?.choose(named.value) }));
}
