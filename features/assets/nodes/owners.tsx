import { PersonStarRegular } from '@fluentui/react-icons/svg/person-star';
import { hasExtension } from '@contract/settings/publicSettings';
import type { Action } from '@kit/actions/action';
import { lazyPart } from '@kit/ui/lazyPart';
import { operationApi } from '@store/operationApi';
import type { TreeNode } from './paths';

const OwnersDialog = lazyPart(() => import('./OwnersDialog'));

export const setOwners: Action<TreeNode> = {
  id: 'setOwners',
  title: 'assets:owners.set',
  icon: <PersonStarRegular />,
  target: 'one',
  applies: ({ viewer }) => hasExtension(viewer.settings, 'nodeOwners'),
  done: 'assets:owners.done',
  async run({ send, dialogs, row }) {
    const stored = await send(operationApi('nodeOwners'), { parameters: { node: row.id } });
    return (
      (await dialogs.open<boolean>((close) => <OwnersDialog node={row} stored={stored} onClose={close} />)) === true
    );
  },
};
