import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import type { ReactNode } from 'react';
import type { DestinationRow } from '@contract/endpoints/destinations';
import { LOCALES } from '@contract/text/language';
import type { Action } from '@kit/actions/action';
import { activate, create, deactivate, remove, update } from '@kit/actions/standard';
import { overview, quickActions } from '@kit/detail/overview';
import type { Column, ListDefinition } from '@kit/list/definition';
import { ListPage } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import { useLanguage, useText } from '@kit/text/useText';
import { CodeValue, Empty, PlainText, Status, type Tone } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { api } from '@store/api';
import { useAppDispatch } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { useIntervalWhileShown } from '@store/pagePresence';
import { destinationForm } from './form';

const REFRESH_TIME = 5000;

const TONES: Record<DestinationRow['state'], Tone> = {
  upToDate: 'good',
  sending: 'good',
  failing: 'bad',
  paused: 'unknown',
};

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function State({ row }: FormatterProps<DestinationRow>): ReactNode {
  return <Status tone={TONES[row.state]}>{useText()(`destinations:state.${row.state}`)}</Status>;
}

function Lag({ row: { waiting, lag_seconds } }: FormatterProps<DestinationRow>): ReactNode {
  const t = useText();
  const locale = LOCALES[useLanguage()];
  if (waiting === 0) return <Empty />;
  const [unit, length] = UNITS.find(([, size]) => lag_seconds >= size) ?? ['second', 1];
  const age = Math.floor(lag_seconds / length).toLocaleString(locale, { style: 'unit', unit });
  return <PlainText text={t('destinations:lag', { age, waiting: waiting.toLocaleString(locale) })} />;
}

const state: Column<DestinationRow> = { field: 'state', cell: State };
const lag: Column<DestinationRow> = { field: 'lag_seconds', cell: Lag };
const address: Column<DestinationRow> = { field: 'address', cell: CodeValue };

const test: Action<DestinationRow> = {
  id: 'test',
  title: 'destinations:test',
  icon: <PlugConnectedRegular />,
  target: 'one',
  done: 'destinations:tested',
  failed: 'destinations:testFailed',
  run: ({ send, row }) => send(operationApi('testDestination'), { parameters: { id: row.id } }),
};

const actions: Action<DestinationRow>[] = [
  create,
  test,
  update,
  activate,
  { ...deactivate, warning: 'destinations:pauseWarning' },
  { ...remove, warning: 'destinations:removeWarning' },
];

const definition: ListDefinition<DestinationRow> = {
  id: 'destinations',
  columns: ['name', 'type', address, state, lag, 'last_error'],
  more: ['date_failed', 'date_delivered', 'comment', 'date_created', 'created_by'],
  isMarked: (row) => row.state === 'failing',
  empty: 'destinations:empty',
  actions,
};

/** The lag moves without anybody's doing. */
function useRefresh(): void {
  const dispatch = useAppDispatch();
  useIntervalWhileShown(() => document.hidden || dispatch(api.util.invalidateTags(['destinations'])), REFRESH_TIME);
}

function Destinations(): ReactNode {
  useRefresh();
  return <ListPage source={{ resource: 'destinations' }} definition={definition} />;
}

function Refresher(): ReactNode {
  useRefresh();
  return null;
}

export default defineScreens('destinations', {
  list: Destinations,
  form: destinationForm,
  detail: {
    tabs: [
      overview(
        'Detail',
        [
          state,
          lag,
          'date_delivered',
          'last_error',
          'date_failed',
          'name',
          'type',
          address,
          'date_created',
          'created_by',
          'comment',
        ],
        [quickActions([{ field: 'is_active' }, test]), Refresher],
      ),
    ],
  },
  actions,
});
