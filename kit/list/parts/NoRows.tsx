import { Button } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { TableSimpleRegular } from '@fluentui/react-icons/svg/table-simple';
import type { ReactNode } from 'react';
import type { Command } from '../../commands/commandRegistry';
import { type MessageKey, useText } from '../../text/useText';
import { LoadFailure, Loading, Placeholder } from '../../ui/Placeholder';
import type { Found } from '../data/useFound';
import type { ListDefinition } from '../definition';
import type { Filter } from '../search/filters';
import type { Viewing } from '../views/useListView';

interface NoRowsProps {
  viewing: Viewing;
  found: Found;
  filters: readonly Filter[];
  empty: MessageKey | undefined;
  offer: ListDefinition['offer'];
  /** What adds the first row. */
  create: Command | undefined;
  onRetry: () => void;
}

/** Says why there are no rows, and offers the next step. */
export function NoRows({
  viewing: { view, change },
  filters,
  found,
  empty,
  offer: Offer,
  create,
  onRetry,
}: NoRowsProps): ReactNode {
  const t = useText();
  const { refusal, error } = found;
  const clearButton = (keys: readonly string[]): ReactNode =>
    keys.length > 0 && (
      <Button onClick={() => change(Object.fromEntries(keys.map((key) => [key, undefined])))}>
        {t('list.clearFilters')}
      </Button>
    );
  const filterKeys = Object.keys(view.filters);
  if (refusal)
    return (
      <Placeholder icon={<SearchRegular />} title={refusal.message}>
        {clearButton(refusal.keys)}
      </Placeholder>
    );
  if (error)
    return (
      <LoadFailure error={error} onRetry={onRetry}>
        {clearButton(view.order ? [...filterKeys, 'order'] : filterKeys)}
      </LoadFailure>
    );
  if (!found.isCurrent) return <Loading />;
  const hasTypedValue = filters.some(({ key, choices }) => key in view.filters && key !== 'search' && !choices);
  const hint = hasTypedValue ? t('list.noMatchHint') : undefined;
  if (filterKeys.length > 0 || view.range)
    return (
      <Placeholder
        icon={<SearchRegular />}
        title={t('list.noMatch')}
        detail={view.range ? t('list.noMatchInRange') : hint}
      >
        {Offer && <Offer search={view.filters.search} />}
        {clearButton(filterKeys)}
      </Placeholder>
    );
  return (
    <Placeholder icon={<TableSimpleRegular />} title={t('list.empty')} detail={empty && t(empty)}>
      {Offer && <Offer search={undefined} />}
      {!Offer && create && !create.blocked && (
        <Button onClick={() => create.run()}>{create.isProminent ? create.title : t('list.createFirst')}</Button>
      )}
    </Placeholder>
  );
}
