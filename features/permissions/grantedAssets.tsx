import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import type { GrantedAssetRow, GrantedSystemUser } from '@contract/endpoints/permissions';
import { parseWireTime } from '@contract/time/datetime';
import type { Answering, OperationName, ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { useTreeChoice } from '@features/assets/public';
import type { Column, ComputedColumn } from '@kit/list/definition';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { FilterTree } from '@kit/tree/FilterTree';
import { DateValue, ListValue, Status } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { revealed } from '@kit/values/interactiveFormatters';
import { operationApi } from '@store/operationApi';
import type { Source } from '@store/send';

const SOON_DAYS = 14;

function AccessEnd({ row: { date_access_ends: value } }: FormatterProps<GrantedAssetRow>): ReactNode {
  const t = useText();
  const language = useLanguage();
  const days = parseWireTime(value ?? '')?.diff(DateTime.now(), 'days').days ?? Infinity;
  if (days > SOON_DAYS) return <DateValue value={value} />;
  return (
    <Status tone="warning" hint={formatDate(value ?? '', language, 'long')}>
      {days < 1 ? t('permissions:endsWithinDay') : t('permissions:endsInDays', { count: Math.round(days) })}
    </Status>
  );
}

export const accessEndColumn: Column<GrantedAssetRow> = {
  field: 'date_access_ends',
  cell: AccessEnd,
  access: { permission: 'everyone', extension: 'accessEnd' },
};

export function systemUsersColumn(
  operation: Answering<GrantedSystemUser[]>,
  parameters?: Parameters,
): ComputedColumn<GrantedAssetRow> {
  const cell = revealed<GrantedAssetRow>(async (asset, { send }) => {
    const users = await send(operationApi(operation), {
      parameters: { ...parameters, asset: asset.id, cache_policy: 1 },
    });
    return <ListValue value={users.map(({ name }) => name)} />;
  });
  return { field: 'system_users', isComputed: true, title: 'navigation:systemUsers', cell };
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
