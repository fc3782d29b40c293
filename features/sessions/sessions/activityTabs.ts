import type { ForwardLogRow, FtpLogRow } from '@contract/endpoints/audits';
import type { SessionRow } from '@contract/endpoints/sessions';
import type { DetailTab } from '@kit/detail/DetailPage';
import { listTab } from '@kit/detail/listTab';
import type { ListDefinition } from '@kit/list/definition';
import { CodeValue, CountValue } from '@kit/values/basicFormatters';

const hiddenFilters = [
  ...(['user', 'asset', 'system_user', 'remote_addr'] as const),
  ...(['user_id', 'asset_id', 'system_user_id', 'session_id'] as const),
];

/** The logs are indexed by user, and not by session. */
const ofSession = ({ id, user_id }: SessionRow): Record<string, string> => ({ session_id: id, user_id });

const transfers: ListDefinition<FtpLogRow> = {
  id: 'sessionTransfers',
  columns: ['date_start', 'operate', { field: 'filename', cell: CodeValue }, 'is_success'],
  hiddenFilters,
  empty: 'sessions:noTransfers',
};

const forwards: ListDefinition<ForwardLogRow> = {
  id: 'sessionForwards',
  columns: [
    'date_start',
    { field: 'destination', cell: CodeValue },
    'is_success',
    { field: 'bytes_sent', cell: CountValue },
    { field: 'bytes_received', cell: CountValue },
    'date_end',
  ],
  hiddenFilters,
};

/** What was done in a session that has no screen. */
export const activityTabs: DetailTab<SessionRow>[] = [
  {
    key: 'SessionTransfers',
    title: 'sessions:transfers',
    when: ({ kind }) => kind === 'files',
    content: listTab(({ record }) => ({
      source: { resource: 'ftpLogs', parameters: ofSession(record) },
      definition: transfers,
    })),
  },
  {
    key: 'SessionForwards',
    title: 'sessions:forwards',
    when: ({ kind }) => kind === 'forward',
    content: listTab(({ record }) => ({
      source: { resource: 'forwardLogs', parameters: ofSession(record) },
      definition: forwards,
    })),
  },
];
