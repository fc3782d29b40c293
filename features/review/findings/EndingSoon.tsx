import type { ReactNode } from 'react';
import type { Action } from '@kit/actions/action';
import { findDeleted, reportDeleted } from '@kit/actions/deletedRows';
import { extendExpiry } from '@kit/actions/extendExpiry';
import { useActions } from '@kit/actions/useActions';
import type { Command } from '@kit/commands/commandRegistry';
import { LocalList } from '@kit/list/LocalList';
import { useTicking } from '@kit/list/table/ticks';
import { useTableKey } from '@kit/list/views/useViewQuery';
import { allows } from '@kit/registry/access';
import { useViewer } from '@store/hooks';
import { GRANT_RESOURCES, isoOf } from '../parts/links';
import { keyOfRow, useWorkerRows } from '../parts/useWorkerRows';
import type { ReviewWorker } from '../worker/ReviewWorker';
import { useFindingColumns } from './findingColumns';
import type { RuleRow } from './findingRows';

const TABLE_ID = 'findings.endingSoon';

/** The ticked rules may be of both kinds. */
const extend: Action<{ kind: string; date_expired: string }> = {
  ...extendExpiry,
  keys: 'e',
  access: { permission: 'admin' },
  async run(context) {
    for (const [kind, resource] of Object.entries(GRANT_RESOURCES)) {
      const ofKind = { ...context, source: { resource } };
      const rows = context.rows.filter((row) => row.kind === kind);
      const deleted = await findDeleted(ofKind, rows);
      reportDeleted(ofKind, deleted);
      await extendExpiry.run({ ...ofKind, rows: rows.filter((row) => !deleted.includes(row)) });
    }
  },
};

export function EndingSoon({ worker }: { worker: ReviewWorker }): ReactNode {
  const table = useTableKey(TABLE_ID);
  const { clear } = useTicking({ table, keyOf: keyOfRow });
  const bind = useActions({ source: { resource: 'assetPermissions' } });
  const commandsFor = (rules: readonly RuleRow[]): Command[] => {
    const rows = rules.map(({ grant: { id, name, kind, ends } }) => ({ id, name, kind, date_expired: isoOf(ends) }));
    // An extended rule usually leaves this list, and its tick could no longer be taken off.
    return bind([extend], rows, clear);
  };
  return (
    <LocalList
      id={TABLE_ID}
      table={table}
      rows={useWorkerRows(worker, 'endingSoon')}
      keyOf={keyOfRow}
      columns={useFindingColumns().endingSoon}
      empty="review:nothingFound"
      commandsFor={commandsFor}
      isSelectable={allows(extend.access, useViewer())}
    />
  );
}
