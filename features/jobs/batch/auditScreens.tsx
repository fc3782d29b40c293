import { Button, Link } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { BatchCommandHostRow, BatchCommandLogRow } from '@contract/endpoints/jobs';
import { assetFilter, assetOnLogIds, usernameFilter } from '@features/audits/public';
import { revealCommand, Ruling, wasRuledOn } from '@features/sessions/public';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import { useText } from '@kit/text/useText';
import { exportRows } from '@kit/transfer/actions';
import { Modal } from '@kit/ui/Modal';
import { useTools } from '@kit/ui/useTools';
import { CodeValue } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { Outcome } from '../cells';
import { openTaskLog, showLog } from '../log/openTaskLog';

const hostList: ListDefinition<BatchCommandHostRow> = {
  id: 'batchCommandHosts',
  columns: [{ field: 'asset_display', title: 'jobs:host' }],
  hiddenFilters: ['id', 'asset', 'commandexecution'],
};

function HostsDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const t = useText();
  const source = { resource: 'batchCommandHosts', parameters: { commandexecution: id } } as const;
  return (
    <Modal
      title={t('jobs:hosts')}
      size="medium"
      buttons={<Button onClick={onClose}>{t('close')}</Button>}
      onClose={onClose}
    >
      <div style={{ display: 'flex', flexDirection: 'column', height: 'min(440px, 60vh)' }}>
        <ResourceList source={source} definition={hostList} />
      </div>
    </Modal>
  );
}

function Hosts({ row }: FormatterProps<BatchCommandLogRow>): ReactNode {
  const { dialogs } = useTools();
  const open = (): void => void dialogs.open((close) => <HostsDialog id={row.id} onClose={() => close()} />);
  return (
    <Link title={row.hosts_display.slice(0, 20).join('\n')} onClick={open}>
      {row.hosts.length}
    </Link>
  );
}

function LogLink({ row }: FormatterProps<BatchCommandLogRow>): ReactNode {
  const tools = useTools();
  return <Link onClick={() => openTaskLog(tools, row.id)}>{tools.t('navigation:showLog')}</Link>;
}

/** A command that was refused has not failed. */
function RunOutcome(props: FormatterProps<BatchCommandLogRow>): ReactNode {
  const { row } = props;
  if (!wasRuledOn(row)) return <Outcome {...props} />;
  return (
    <>
      {row.outcome === 'approved' && <Outcome {...props} />} <Ruling row={row} />
    </>
  );
}

export default defineScreens('batchCommandLogs', {
  list: {
    days: 7,
    columns: [
      { field: 'command', cell: CodeValue },
      { field: 'hosts', title: 'jobs:hosts', cell: Hosts },
      'user',
      'run_as',
      { field: 'result', cell: LogLink },
      { field: 'is_success', title: 'jobs:outcome', cell: RunOutcome },
      'date_start',
    ],
    more: ['is_finished', { field: 'outcome', access: { permission: 'audit', extension: 'ownSessions' } }],
    filters: [
      { key: 'user__username', title: 'jobs:filter.username' },
      { key: 'run_as__username', title: 'jobs:filter.runAs' },
      assetOnLogIds,
    ],
    nameFilters: { user__username: usernameFilter, asset: assetFilter },
  },
  actions: [showLog, revealCommand<BatchCommandLogRow>('revealBatchCommand', ({ command }) => command), exportRows],
});
