import { type ReactNode, useMemo } from 'react';
import { useShownRecord } from '@kit/detail/record';
import { ResourceList } from '@kit/list/ResourceList';
import { accessEndColumn, systemUsersColumn, useGrantedTree } from '../grantedAssets';

/** On the detail page of a user or of a group. */
export default function GrantedAssetsTab(): ReactNode {
  const { id, source } = useShownRecord();
  const subject = source.resource === 'users' ? 'user' : 'group';
  const definition = useMemo(
    () => ({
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
