import type { ReactNode } from 'react';
import type { CommandRow, SessionJoinRow, SessionRow } from '@contract/endpoints/sessions';
import { hasScreen } from '@contract/sessions/sessions';
import { userAndAssetFilters } from '@features/audits/public';
import { listTab } from '@kit/detail/listTab';
import { overview, quickActions } from '@kit/detail/overview';
import { DetailPage, type DetailTab } from '@kit/detail/DetailPage';
import type { Column, ComputedColumn, ListDefinition } from '@kit/list/definition';
import { RowNumber } from '@kit/list/table/Cell';
import { ResourceList } from '@kit/list/ResourceList';
import { allows } from '@kit/registry/access';
import type { Screens } from '@kit/registry/manifest';
import { useLanguage, useText } from '@kit/text/useText';
import { exportRows } from '@kit/transfer/actions';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { linkTo, PlainText, RawValue } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { partsOfName } from '@kit/values/NameParts';
import { useViewer } from '@store/hooks';
import { commandParts, inputColumn, outcomeColumn, replayFromCommand, timeColumn } from '../commands/parts';
import { revealInLog } from '../commands/reveal';
import { sessionActions } from './actions';
import { allowance } from './allowance';
import { activityTabs } from './activityTabs';
import { durationOf } from './duration';

const resource = 'sessions';

/** What a core does not record. */
const recordedHere = { permission: 'audit', extension: 'ownSessions' } as const;

function Duration({ row }: FormatterProps<SessionRow>): ReactNode {
  return <PlainText text={durationOf(row, useLanguage())} />;
}

const duration: ComputedColumn<SessionRow> = {
  field: 'duration',
  isComputed: true,
  title: 'sessions:duration',
  cell: Duration,
};
const protocol: Column<SessionRow> = { field: 'protocol', cell: RawValue };
const endReason: Column<SessionRow> = { field: 'end_reason', access: recordedHere };
const kind: Column<SessionRow> = { field: 'kind', access: recordedHere };
const rowNumber = { field: 'number', isComputed: true, title: 'sessions:number' } as const;

const list: ListDefinition<SessionRow> = {
  id: 'sessions',
  days: 2,
  columns: [
    { ...rowNumber, cell: linkTo({ content: RowNumber }) },
    'user',
    'asset',
    'system_user',
    kind,
    'login_from',
    'date_start',
    duration,
    'remote_addr',
    { ...protocol, filledBy: 'otherProtocols' },
    'command_amount',
  ],
  more: ['date_end', endReason, ...allowance, 'org_name'],
  nameFilters: userAndAssetFilters,
  hiddenFilters: ['is_finished', 'terminal', 'user_id', 'asset_id', 'system_user_id'],
  actions: [...sessionActions, exportRows],
};

/** A session that is live matters however long ago it began. */
const liveList: ListDefinition<SessionRow> = { ...list, days: undefined, empty: 'sessions:noneOnline' };

const LISTS = [
  { key: 'OnlineList', title: 'sessions:online', isFinished: 0, definition: liveList },
  { key: 'OfflineList', title: 'sessions:offline', isFinished: 1, definition: list },
  { key: 'AllList', title: 'all', isFinished: undefined, definition: list },
] as const;

function SessionLists(): ReactNode {
  const t = useText();
  const tabs = LISTS.map(({ key, title, isFinished, definition }) => ({
    key,
    title: t(title),
    content: <ResourceList source={{ resource, parameters: { is_finished: isFinished } }} definition={definition} />,
  }));
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}

const commands: ListDefinition<CommandRow> = {
  ...commandParts,
  id: 'sessionCommands',
  columns: [{ ...rowNumber, cell: RowNumber }, inputColumn, outcomeColumn, timeColumn],
  hiddenFilters: ['user', 'asset', 'system_user', 'session', 'user_id', 'asset_id', 'system_user_id'],
  actions: [replayFromCommand, revealInLog],
};

const joinRecords: ListDefinition<SessionJoinRow> = {
  id: 'sessionJoinRecords',
  columns: ['joiner_display', 'verify_code', 'reason', 'is_success', 'is_finished', 'date_joined', 'date_left'],
  more: ['org_name'],
  locked: ['is_success', 'reason'],
  hiddenFilters: ['session', 'date_joined', 'date_left'],
  actions: [exportRows],
  empty: 'sessions:noneJoined',
};

const tabs: DetailTab<SessionRow>[] = [
  overview(
    'SessionDetailInfo',
    [
      'user',
      'asset',
      'system_user',
      protocol,
      kind,
      'login_from',
      'remote_addr',
      'date_start',
      'date_end',
      duration,
      endReason,
      ...allowance,
      'id',
    ],
    [quickActions(sessionActions)],
  ),
  {
    key: 'SessionCommands',
    title: 'navigation:commands',
    when: (session) => hasScreen(session.kind) || session.command_amount > 0,
    content: listTab(({ id }) => ({
      source: { resource: 'commands', parameters: { session_id: id } },
      definition: commands,
    })),
  },
  ...activityTabs,
];

const joinsTab: DetailTab<SessionRow> = {
  key: 'SessionJoinRecords',
  title: 'sessions:joins',
  when: (session) => hasScreen(session.kind),
  content: listTab(({ id }) => ({
    source: { resource: 'sessionJoinRecords', parameters: { session: id } },
    definition: joinRecords,
  })),
};

const whoAndWhere = ({ user, asset }: SessionRow): string => `${partsOfName(user)[0]} · ${partsOfName(asset)[0]}`;

function SessionDetail(): ReactNode {
  const seesJoins = allows({ permission: 'superAdmin' }, useViewer());
  return (
    <DetailPage
      source={{ resource }}
      definition={{ tabs: seesJoins ? [...tabs, joinsTab] : tabs, name: whoAndWhere }}
    />
  );
}

export default { list: SessionLists, detail: SessionDetail, actions: sessionActions, tabs } satisfies Screens;
