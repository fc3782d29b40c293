import { ShieldCheckmarkRegular } from '@fluentui/react-icons/svg/shield-checkmark';
import type { ReactNode } from 'react';
import { textOf } from '@contract/json';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import { remove } from '@kit/actions/standard';
import { defineScreens } from '@kit/screens';
import { useText } from '@kit/text/useText';
import { CodeValue, Status } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

function KeyState({ value }: FormatterProps): ReactNode {
  return (
    <Status tone={value ? 'bad' : 'good'}>{useText()(value ? 'jobs:hostKey.changed' : 'jobs:hostKey.pinned')}</Status>
  );
}

const accept: Action = {
  id: 'accept',
  title: 'jobs:hostKey.accept',
  icon: <ShieldCheckmarkRegular />,
  target: 'one',
  done: 'jobs:hostKey.accepted',
  blocked: unlessEveryRow(({ is_changed }) => is_changed, 'jobs:hostKey.unchanged'),
  run({ client, dialogs, row, t }) {
    const fingerprint = textOf(row.offered_fingerprint);
    return dialogs.confirm({
      title: t('jobs:hostKey.question', { address: `${textOf(row.address)}:${textOf(row.port)}` }),
      body: t('jobs:hostKey.warning'),
      names: [fingerprint],
      confirm: t('jobs:hostKey.accept'),
      isDangerous: true,
      work: async () => void (await client.call('acceptHostKey', { id: textOf(row.id) }, { fingerprint })),
    });
  },
};

const forget: Action = {
  ...remove,
  title: 'jobs:hostKey.forget',
  confirm: 'jobs:hostKey.forgetQuestion',
  warning: 'jobs:hostKey.forgetWarning',
};

export default defineScreens('hostKeys', {
  list: {
    columns: [
      { field: 'address', width: 130 },
      { field: 'port', width: 70 },
      { field: 'hosts', width: 170 },
      { field: 'is_changed', title: 'jobs:hostKey.state', cell: KeyState, width: 120 },
      { field: 'fingerprint', cell: CodeValue, width: 220 },
      { field: 'offered_fingerprint', cell: CodeValue, width: 220 },
    ],
    more: ['domain', 'key_type', 'date_created', 'date_offered', 'org_name'],
    isMarked: ({ is_changed }) => is_changed === true,
    empty: 'jobs:hostKey.empty',
  },
  actions: [accept, forget],
});
