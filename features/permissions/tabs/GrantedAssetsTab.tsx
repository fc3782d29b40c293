import { type ReactNode, useMemo } from 'react';
import type { GrantedAssetRow } from '@contract/endpoints/permissions';
import type { ShownRecord } from '@kit/detail/record';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { accessEndColumn, systemUsersColumn, useGrantedTree } from '../grantedAssets';

/** On the detail page of a user or of a group. */
export default function GrantedAssetsTab({ id, source }: ShownRecord): ReactNode {
  const subject = source.resource === 'users' ? 'user' : 'group';
  const definition = useMemo(
    (): ListDefinition<GrantedAssetRow> => ({
      id: 'grantedAssets',
      columns: ['hostname', 'ip', systemUsersColumn(`${subject}AssetSystemUsers`, { [subject]: id }), accessEndColumn],
      pageParameters: ['node'],
    }),
    [subject, id],
  );
  const tree = useGrantedTree(`${subject}NodeTree`, `${subject}NodeAssets`, { [subject]: id });
  return (
    <ResourceList
      source={{ resource: `${subject}Assets`, parameters: { [subject]: id, all: 1, cache_policy: 1 } }}
      screens="assets"
      definition={definition}
      {...tree}
    />
  );
}
