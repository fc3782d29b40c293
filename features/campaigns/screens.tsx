import { AlertRegular } from '@fluentui/react-icons/svg/alert';
import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { LockClosedRegular } from '@fluentui/react-icons/svg/lock-closed';
import type { ReactNode } from 'react';
import { buildUrl } from '@contract/api/http';
import { OPERATIONS } from '@contract/endpoints';
import type { CampaignRow } from '@contract/endpoints/campaigns';
import { nodePicker } from '@features/assets/public';
import { groupPicker } from '@features/users/public';
import { type Action, alsoBlocked, unlessEveryRow } from '@kit/actions/action';
import { create, removeOne, update } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import { isUpdating } from '@kit/form/definition';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import type { Column } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { useText } from '@kit/text/useText';
import { saveBlob } from '@kit/ui/saveBlob';
import { PlainText, Status } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { api } from '@store/api';
import { downloadFile } from '@store/files';
import { useAppDispatch } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { useIntervalWhileShown } from '@store/pagePresence';
import { itemList } from './items';

const USUAL_TIME = 14 * 24 * 60 * 60 * 1000;
const REFRESH_TIME = 1000;

const TONES = { opening: 'unknown', open: 'good', closing: 'warning', closed: 'off' } as const;

const access = { permission: 'admin' } as const;

/** The queues fill without anybody's doing. */
function Refresher(): ReactNode {
  const dispatch = useAppDispatch();
  useIntervalWhileShown(() => dispatch(api.util.invalidateTags(['campaigns'])), REFRESH_TIME);
  return null;
}

function State({ row }: FormatterProps<CampaignRow>): ReactNode {
  const t = useText();
  if (row.is_overdue) return <Status tone="bad">{t('campaigns:overdue')}</Status>;
  return (
    <>
      <Status tone={TONES[row.state]}>{row.state_display}</Status>
      {row.state === 'opening' && <Refresher />}
    </>
  );
}

function Covers({ row: { nodes, user_groups, covers } }: FormatterProps<CampaignRow>): ReactNode {
  const t = useText();
  return <PlainText text={nodes.length + user_groups.length === 0 ? t('campaigns:everything') : covers.join(', ')} />;
}

const state: Column<CampaignRow> = { field: 'state', cell: State };
const covers: Column<CampaignRow> = { field: 'covers', cell: Covers };

const remind: Action<CampaignRow> = {
  id: 'remind',
  title: 'campaigns:remind',
  icon: <AlertRegular />,
  target: 'one',
  access,
  applies: ({ row }) => row.state === 'open',
  done: 'campaigns:remind.done',
  run: ({ send, row }) => send(operationApi('remindReviewers'), { parameters: { id: row.id } }),
};

function Undecided({ count }: { count: number }): ReactNode {
  const t = useText();
  return count > 0 && <strong>{t('campaigns:close.undecided', { count })}</strong>;
}

const close: Action<CampaignRow> = {
  id: 'close',
  title: 'campaigns:close',
  icon: <LockClosedRegular />,
  target: 'one',
  access,
  applies: ({ row }) => row.state === 'open' || row.state === 'closing',
  confirm: 'campaigns:close.confirm',
  warning: 'campaigns:close.warning',
  preview: ({ row }) => <Undecided count={row.undecided} />,
  done: 'campaigns:close.done',
  run: ({ send, row }) => send(operationApi('closeCampaign'), { parameters: { id: row.id } }),
};

const evidence: Action<CampaignRow> = {
  id: 'evidence',
  title: 'campaigns:evidence',
  icon: <ArrowDownloadRegular />,
  target: 'one',
  applies: ({ row }) => row.state === 'closed',
  done: 'campaigns:evidence.done',
  async run({ send, row }) {
    const answer = await send(downloadFile, { url: buildUrl(OPERATIONS.campaignEvidence.path, { id: row.id }) });
    saveBlob(`${row.name}.json`, new Blob([await answer.arrayBuffer()], { type: 'application/json' }));
  },
};

const remove = alsoBlocked<CampaignRow>(
  { ...removeOne, access, warning: 'campaigns:removeWarning' },
  unlessEveryRow((row) => row.state === 'closed', 'campaigns:blocked.notClosed'),
);

export default defineScreens('campaigns', {
  list: {
    columns: ['name', state, covers, 'date_due', 'undecided', 'kept', 'revoked'],
    more: ['unassigned', 'date_next', 'date_closed', 'date_created', 'created_by', 'comment'],
    isMarked: (row) => row.is_overdue,
    empty: 'campaigns:empty',
  },
  form: {
    groups: [
      {
        title: 'group.basic',
        fields: [
          'name',
          { field: 'date_due', initial: () => new Date(Date.now() + USUAL_TIME).toISOString() },
          { field: 'is_quarterly', hint: 'campaigns:hint.quarterly' },
        ],
      },
      {
        title: 'campaigns:scope',
        fields: [
          { field: 'nodes', input: pickMany(nodePicker), hint: 'campaigns:hint.nodes', disabled: isUpdating },
          { field: 'user_groups', input: pickMany(groupPicker), hint: 'campaigns:hint.groups', disabled: isUpdating },
        ],
      },
      { title: 'group.other', isFolded: true, fields: ['comment'] },
    ],
  },
  detail: {
    tabs: [
      overview(
        'Detail',
        [
          state,
          covers,
          'date_due',
          'undecided',
          'kept',
          'revoked',
          'waiting_for',
          'unassigned',
          'date_next',
          'date_created',
          'created_by',
          'date_closed',
          'closed_by',
          'comment',
        ],
        [quickActions([remind, close, evidence])],
      ),
      {
        key: 'Decisions',
        title: 'campaigns:items',
        content: listTab(({ id }) => ({
          source: { resource: 'campaignItems', parameters: { campaign: id } },
          definition: itemList,
        })),
      },
    ],
  },
  actions: [{ ...create, access }, evidence, remind, close, { ...update, access }, remove],
});
