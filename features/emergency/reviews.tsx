import { CheckmarkRegular } from '@fluentui/react-icons/svg/checkmark';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import type { EmergencyReviewRow, EmergencySessionRow } from '@contract/endpoints/emergency';
import type { Action } from '@kit/actions/action';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import type { ShownRecord } from '@kit/detail/record';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { TextArea } from '@kit/form/inputs/textInputs';
import type { Column, ListDefinition } from '@kit/list/definition';
import { isInRoot } from '@kit/registry/access';
import { defineScreens } from '@kit/screens';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { useText } from '@kit/text/useText';
import { Status, type Tone } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { readableName } from '@kit/values/NameParts';
import { operationApi } from '@store/operationApi';
import { useRefreshWhile } from './useRefresh';

const TONES: Record<EmergencyReviewRow['state'], Tone> = { running: 'bad', open: 'unknown', closed: 'good' };

function State({ row }: FormatterProps<EmergencyReviewRow>): ReactNode {
  return <Status tone={TONES[row.state]}>{useText()(`emergency:state.${row.state}`)}</Status>;
}

const state: Column<EmergencyReviewRow> = { field: 'state', cell: State };

const findingForm: FormDefinition<{ finding: string }> = {
  groups: [
    {
      fields: [
        {
          field: 'finding',
          title: 'emergency:finding',
          hint: 'emergency:hint.finding',
          input: TextArea,
          metadata: { type: 'string', required: true, max_length: 1000 },
        },
      ],
    },
  ],
};

const closeReview: Action<EmergencyReviewRow> = {
  id: 'closeReview',
  title: 'emergency:close',
  icon: <CheckmarkRegular />,
  target: 'one',
  applies: ({ row }) => row.is_closed !== true,
  blocked({ row }) {
    if (!row.can_close) return 'emergency:close.notYours';
    return row.state === 'running' ? 'emergency:close.running' : undefined;
  },
  done: 'emergency:close.done',
  async run({ row, dialogs, send, t }) {
    const isClosed = await dialogs.open<boolean>((close) => (
      <FormDialog
        title={t('emergency:close.title', { name: readableName(row.user) })}
        mode="new"
        definition={findingForm}
        confirm="emergency:close"
        failed="form.updateFailed"
        onSubmit={(body) => send(operationApi('closeEmergencyReview'), { parameters: { id: row.id }, body })}
        onClose={close}
      />
    ));
    return isClosed === true;
  },
};

const end: Action<EmergencyReviewRow> = {
  id: 'endAccess',
  title: 'emergency:end',
  icon: <DismissRegular />,
  target: 'one',
  isDangerous: true,
  applies: ({ row }) => row.can_end !== false,
  confirm: 'emergency:end.question',
  warning: 'emergency:end.warning',
  done: 'emergency:end.done',
  run: ({ row, send }) => send(operationApi('endEmergencyAccess'), { parameters: { id: row.id } }),
};

/** Only an auditor can open a session, and only in its organisation. */
function SessionLink({ row }: FormatterProps<EmergencySessionRow>): ReactNode {
  const { catalogue, viewer } = useTools();
  const isHere = isInRoot(viewer) || viewer.organisation?.id === row.org_id;
  return (
    <TextLink to={isHere ? catalogue.link('sessions', 'detail', { id: row.id }) : undefined}>{row.asset}</TextLink>
  );
}

const sessions: ListDefinition<EmergencySessionRow> = {
  id: 'emergencySessions',
  columns: [{ field: 'asset', cell: SessionLink }, 'system_user', 'kind', 'date_start', 'date_end', 'command_amount'],
  empty: 'emergency:sessions.empty',
};

function Refresher({ record }: ShownRecord<EmergencyReviewRow>): ReactNode {
  useRefreshWhile(record.state === 'running');
  return null;
}

const cards = [quickActions<EmergencyReviewRow>([closeReview, end]), Refresher];

export default defineScreens('emergencyReviews', {
  list: {
    columns: ['reason', 'user', state, 'rule', 'date_start', 'closed_by', 'org_name'],
    more: ['hosts', 'system_users', 'date_expired', 'date_ended', 'date_closed', 'finding', 'remote_addr'],
    hiddenFilters: ['user_id'],
    isMarked: (row) => !row.is_closed,
    empty: 'emergency:reviews.empty',
  },
  detail: {
    tabs: [
      overview(
        'Detail',
        [
          ...([state, 'user', 'reason', 'rule', 'hosts', 'system_users', 'org_name', 'remote_addr'] as const),
          ...(['date_start', 'date_expired', 'date_ended', 'closed_by', 'date_closed', 'finding'] as const),
        ],
        cards,
      ),
      {
        key: 'Sessions',
        title: 'navigation:sessions',
        content: listTab(({ id }) => ({
          source: { resource: 'emergencySessions', parameters: { review: id } },
          definition: sessions,
        })),
      },
    ],
  },
  actions: [closeReview, end],
});
