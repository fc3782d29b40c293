import { ShieldCheckmarkRegular } from '@fluentui/react-icons/svg/shield-checkmark';
import type { ReactNode } from 'react';
import type { HostKeyRow } from '@contract/endpoints/jobs';
import { type Action, alsoBlocked, unlessEveryRow } from '@kit/actions/action';
import { remove } from '@kit/actions/standard';
import { defineScreens } from '@kit/screens';
import { type MessageKey, useText } from '@kit/text/useText';
import { CodeValue, Status } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { operationApi } from '@store/operationApi';

function KeyState({ row }: FormatterProps<HostKeyRow>): ReactNode {
  return <Status tone={row.is_changed ? 'bad' : 'good'}>{useText()(`jobs:hostKey.${row.state}`)}</Status>;
}

function warningFor({ service, key_type }: HostKeyRow): MessageKey {
  if (service === 'ssh') return 'jobs:hostKey.warning';
  return key_type === 'tls-authority' ? 'jobs:hostKey.unvouchedWarning' : 'jobs:hostKey.certificateWarning';
}

const accept: Action<HostKeyRow> = {
  id: 'accept',
  title: 'jobs:hostKey.accept',
  icon: <ShieldCheckmarkRegular />,
  target: 'one',
  done: 'jobs:hostKey.accepted',
  blocked: unlessEveryRow(({ is_changed }) => is_changed, 'jobs:hostKey.unchanged'),
  run({ send, dialogs, row, t }) {
    const fingerprint = row.offered_fingerprint;
    return dialogs.confirm({
      title: t('jobs:hostKey.question', { address: `${row.address}:${row.port}` }),
      body: t(warningFor(row)),
      names: [fingerprint],
      confirm: t('jobs:hostKey.accept'),
      isDangerous: true,
      work: async () =>
        void (await send(operationApi('acceptHostKey'), { parameters: { id: row.id }, body: { fingerprint } })),
    });
  },
};

const forget: Action<HostKeyRow> = {
  ...remove,
  title: 'jobs:hostKey.forget',
  confirm: 'jobs:hostKey.forgetQuestion',
  warning: 'jobs:hostKey.forgetWarning',
};

export default defineScreens('hostKeys', {
  list: {
    columns: [
      { field: 'address', cell: CodeValue },
      'port',
      'service',
      'hosts',
      { field: 'is_changed', title: 'jobs:hostKey.state', cell: KeyState },
      { field: 'fingerprint', cell: CodeValue },
      { field: 'offered_fingerprint', cell: CodeValue },
    ],
    more: ['domain', 'key_type', 'date_created', 'date_offered', 'org_name'],
    isMarked: ({ is_changed }) => is_changed === true,
    empty: 'jobs:hostKey.empty',
  },
  actions: [
    alsoBlocked(
      accept,
      unlessEveryRow(({ state }) => state !== 'noTls', 'jobs:hostKey.nothingOffered'),
    ),
    forget,
  ],
});
