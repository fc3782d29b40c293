import { type ReactNode, useEffect } from 'react';
import type { GrantedAssetRow, GrantedSystemUser } from '@contract/endpoints/permissions';
import type { Answering, OperationName, ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { useTreeChoice } from '@features/assets/public';
import type { Column, ComputedColumn } from '@kit/list/definition';
import { formatDate, instantOf } from '@kit/text/dates';
import { spanText } from '@kit/text/spans';
import { useLanguage, useText } from '@kit/text/useText';
import { FilterTree } from '@kit/tree/FilterTree';
import { useNow } from '@kit/ui/useNow';
import { DateValue, ListValue, Status } from '@kit/values/basicFormatters';
import { revealed } from '@kit/values/interactiveFormatters';
import { useAppDispatch } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { announceChange } from '@store/refreshing';
import type { Source } from '@store/send';

const MINUTE = 60_000;
const SOON = 14 * 24 * 60 * MINUTE;
/** The server's clock may be behind, and then it still lists the host. */
const ASKING_AGAIN = 5000;

export const endsSoon = ({ date_access_ends: end }: GrantedAssetRow): boolean =>
  (instantOf(end ?? '') ?? Infinity) - Date.now() <= SOON;

/** Has the list read again once it has run out, which drops the host. */
function Countdown({ end }: { end: string }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const dispatch = useAppDispatch();
  const left = (instantOf(end) ?? 0) - useNow();
  const round = left > 0 ? undefined : Math.floor(left / ASKING_AGAIN);
  useEffect(() => {
    if (round !== undefined) announceChange(dispatch, 'assetPermissions');
  }, [round, dispatch]);
  const wording = (): string => {
    if (left <= 0) return t('permissions:ended');
    return left < MINUTE
      ? t('permissions:endsWithinMinute')
      : t('permissions:endsIn', { span: spanText(left, language, 'short') });
  };
  return (
    <Status tone="warning" hint={formatDate(end, language, 'long')}>
      {wording()}
    </Status>
  );
}

export function AccessEnd({ row }: { row: GrantedAssetRow }): ReactNode {
  const end = row.date_access_ends;
  return end && endsSoon(row) ? <Countdown end={end} /> : <DateValue value={end} />;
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
