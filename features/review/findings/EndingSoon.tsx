import { Checkbox, makeStyles } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { GrantSummary } from '@contract/access/findings';
import type { Action } from '@kit/actions/action';
import { findDeleted, reportDeleted } from '@kit/actions/deletedRows';
import { extendExpiry } from '@kit/actions/extendExpiry';
import { useActions } from '@kit/actions/useActions';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope, isTyping } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { GRANT_RESOURCES, isoOf } from '../parts/links';
import { type ResultColumn, ResultTable } from '../parts/ResultTable';
import { GRANT_COLUMNS, nameOfGrant } from './columns';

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

const useStyles = makeStyles({ box: { margin: '-8px' } });

export function EndingSoon({ summaries }: { summaries: readonly GrantSummary[] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const rows = summaries
    .filter(({ grant }) => ticked.includes(grant.id))
    .map(({ grant: { id, name, kind, ends } }) => ({ id, name, kind, date_expired: isoOf(ends) }));
  const [command] = useActions({ source: { resource: 'assetPermissions' } })([extend], rows, () => setTicked([]));
  const tick: ResultColumn<GrantSummary> = {
    title: 'review:tick',
    isNarrow: true,
    cell: ({ grant: { id, name } }) => (
      <Checkbox
        className={styles.box}
        aria-label={t('list.tickRow', { name })}
        checked={ticked.includes(id)}
        onChange={(_, { checked }) => setTicked(checked ? [...ticked, id] : ticked.filter((each) => each !== id))}
      />
    ),
  };
  const tools = (matches: readonly GrantSummary[]): ReactNode => {
    const tickAll: Command = {
      id: 'tickAll',
      title: t('review:tickAll'),
      keys: 'mod+a',
      accepts: (event) => !isTyping(event),
      run: () => setTicked(matches.map(({ grant }) => grant.id)),
    };
    return (
      command && (
        <>
          <CommandScope
            title={t('list.selected', { count: rows.length })}
            rank="selection"
            commands={[command, tickAll]}
          />
          <CommandButton command={tickAll} />
          <CommandButton command={command} appearance="primary" />
        </>
      )
    );
  };
  return (
    <ResultTable
      label={t('review:finding.endingSoon')}
      items={summaries}
      columns={command ? [tick, ...GRANT_COLUMNS] : GRANT_COLUMNS}
      textOf={nameOfGrant}
      empty="review:nothingFound"
      tools={tools}
    />
  );
}
