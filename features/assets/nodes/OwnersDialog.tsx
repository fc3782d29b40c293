import { type ReactNode, useMemo } from 'react';
import type { NodeOwners } from '@contract/endpoints/assets';
import { userPicker } from '@features/users/public';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { useTools } from '@kit/ui/useTools';
import { readableNames } from '@kit/values/NameParts';
import { operationApi } from '@store/operationApi';
import type { TreeNode } from './paths';

interface OwnersDialogProps {
  node: TreeNode;
  stored: NodeOwners;
  onClose: (isSaved?: boolean) => void;
}

function definitionFor({ owners, owners_display, inherited }: NodeOwners): FormDefinition<{ owners: string[] }> {
  const labels = new Map(owners.map((id, index) => [id, owners_display[index] ?? id]));
  const above = inherited && `${readableNames(inherited.owners_display.join(', '))} · ${inherited.node}`;
  return {
    groups: [
      {
        fields: [
          {
            field: 'owners',
            title: 'assets:owners',
            hint: 'assets:owners.hint',
            metadata: { type: 'field' },
            initial: owners,
            input: pickMany({ ...userPicker, labels }),
          },
          {
            field: '_inherited',
            isLocal: true,
            title: 'assets:owners.inherited',
            metadata: { type: 'string' },
            initial: above,
            disabled: true,
            when: () => above !== null,
          },
        ],
      },
    ],
  };
}

export default function OwnersDialog({ node, stored, onClose }: OwnersDialogProps): ReactNode {
  const { send, t } = useTools();
  const definition = useMemo(() => definitionFor(stored), [stored]);
  return (
    <FormDialog
      title={t('assets:owners.title', { name: node.full_value })}
      mode="new"
      definition={definition}
      failed="form.updateFailed"
      onSubmit={({ owners }) =>
        send(operationApi('setNodeOwners'), { parameters: { node: node.id }, body: { owners: owners ?? [] } })
      }
      onClose={onClose}
    />
  );
}
