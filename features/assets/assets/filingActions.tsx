import { ArrowMoveRegular } from '@fluentui/react-icons/svg/arrow-move';
import { FolderAddRegular } from '@fluentui/react-icons/svg/folder-add';
import { TagRegular } from '@fluentui/react-icons/svg/tag';
import type { AssetRow } from '@contract/endpoints/assets';
import { type Action, notInRoot } from '@kit/actions/action';
import { idsOf } from '@kit/actions/standard';
import { previewing } from '@kit/consequences/previewing';
import { readAgain } from '@kit/transfer/edit/patching';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { type Filing, filingWrite, isFiled } from '../nodes/filing';
import { labelPicker, nodePicker } from '../pickers';

const shared = { target: 'many', isDivisible: true, blocked: notInRoot } as const;

const toNode = (operation: Filing): Omit<Action<AssetRow>, 'title'> => ({
  ...shared,
  id: operation,
  asks: [{ title: 'assets:whichNode', picker: nodePicker, role: 'assets:node.noun' }],
  isAlreadyDone: (asset, { answers }) => isFiled(operation, asset, answers[0]?.value ?? ''),
  preview: previewing(({ row, answers }) => filingWrite(operation, row, answers[0]?.value ?? '')),
  run: (context) =>
    context.send(operationApi(operation), {
      parameters: { id: context.answers[0]?.value },
      body: { assets: idsOf(context) },
    }),
});

const addLabel: Action<AssetRow> = {
  ...shared,
  id: 'addLabel',
  title: 'assets:addLabel',
  icon: <TagRegular />,
  asks: [{ title: 'assets:whichLabel', picker: labelPicker }],
  isAlreadyDone: (asset, { answers }) => asset.labels.includes(answers[0]?.value ?? ''),
  done: 'assets:addLabel.done',
  async run(context) {
    const { send, answers } = context;
    // The whole list is sent, so it has to be the present one.
    const assets = await readAgain(send, 'assets', idsOf(context));
    const labelsOf = (id: string): string[] => [
      ...new Set([...(assets.get(id)?.labels ?? []), ...answers.map(({ value }) => value)]),
    ];
    await send(resourceApi('assets').patchMany, { body: idsOf(context).map((id) => ({ id, labels: labelsOf(id) })) });
  },
};

const actions: Action<AssetRow>[] = [
  addLabel,
  // Both can change who reaches the hosts, since grants follow nodes.
  {
    ...toNode('addAssetsToNode'),
    title: 'assets:addToNode',
    icon: <FolderAddRegular />,
    done: 'assets:addToNode.done',
    confirm: 'assets:addToNode.question',
  },
  {
    ...toNode('moveAssetsToNode'),
    title: 'assets:moveToNode',
    icon: <ArrowMoveRegular />,
    done: 'assets:moveToNode.done',
    confirm: 'assets:moveToNode.question',
    warning: 'assets:moveToNode.warning',
  },
];

export default actions;
