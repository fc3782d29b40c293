import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { parseWireTime } from '@contract/time/datetime';
import type { OperationName, ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { type Row, textOf } from '@contract/api/json';
import { useTreeChoice } from '@features/assets/public';
import type { Column } from '@kit/list/definition';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { FilterTree } from '@kit/tree/FilterTree';
import { DateValue, ListValue, Status } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { revealed } from '@kit/values/interactiveFormatters';
import { operationApi } from '@store/operationApi';
import type { Source } from '@store/send';

const SOON_DAYS = 14;

function AccessEnd({ value }: FormatterProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  const days = parseWireTime(textOf(value))?.diff(DateTime.now(), 'days').days ?? Infinity;
  if (days > SOON_DAYS) return <DateValue value={value} />;
  return (
    <Status tone="warning" hint={formatDate(textOf(value), language, 'long')}>
      {days < 1 ? t('permissions:endsWithinDay') : t('permissions:endsInDays', { count: Math.round(days) })}
    </Status>
  );
}

export const accessEndColumn: Column = {
  field: 'date_access_ends',
  cell: AccessEnd,
  access: { permission: 'everyone', extension: 'accessEnd' },
};

export function systemUsersColumn(operation: OperationName, parameters?: Parameters): Column {
  const cell = revealed(async (asset, { send }) => {
    const users = await send(operationApi<Row[]>(operation), {
      parameters: { ...parameters, asset: textOf(asset.id), cache_policy: 1 },
    });
    return <ListValue value={users.map(({ name }) => textOf(name))} />;
  });
  return { field: 'system_users', title: 'navigation:systemUsers', cell };
}

/** The tree of granted nodes, and what it narrows the list beside it to. */
export function useGrantedTree(
  operation: OperationName,
  nodeAssets: ResourceName,
  parameters?: Parameters,
): { side: ReactNode; subset: Source | undefined } {
  const { node, choose } = useTreeChoice();
  const source = { operation, parameters: { ...parameters, cache_policy: 1 }, refreshParameters: { rebuild_tree: 1 } };
  return {
    side: <FilterTree title={useText()('tree.nodes')} source={source} selectedId={node} onSelect={choose} />,
    subset: node ? { resource: nodeAssets, parameters: { node } } : undefined,
  };
}
