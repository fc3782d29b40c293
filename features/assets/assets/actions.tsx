import { DeveloperBoardRegular } from '@fluentui/react-icons/svg/developer-board';
import { type Action, notInRoot } from '@kit/actions/action';
import {
  activate,
  clone,
  createWith,
  deactivate,
  idsOf,
  leadsTo,
  remove,
  unlinkBy,
  update,
} from '@kit/actions/standard';

const editHardware: Action = {
  id: 'hardware',
  title: 'navigation:hardware',
  icon: <DeveloperBoardRegular />,
  target: 'one',
  blocked: notInRoot,
  ...leadsTo((context) => context.catalogue.linkToPage('hardware', { id: idsOf(context)[0] })),
};

const removeFromNode: Action = {
  ...unlinkBy((context) =>
    context.client.call('removeAssetsFromNode', { id: context.query.get('node') ?? '' }, { assets: idsOf(context) }),
  ),
  title: 'assets:removeFromNode',
  keys: undefined,
  target: 'many',
  warning: 'assets:removeFromNode.warning',
  applies: ({ query }) => query.has('node'),
};

export const assetActions: Action[] = [
  createWith(({ query }) => ({ node: query.get('node') ?? undefined })),
  update,
  clone,
  editHardware,
  activate,
  deactivate,
  removeFromNode,
  remove,
];
