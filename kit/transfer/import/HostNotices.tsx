import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { parsePairColumn, SECRET_COLUMN } from '@spreadsheets/columnNames';
import { isLoginTitle } from '@spreadsheets/hosts/titles';
import { type Inventory, OMISSIONS } from '@spreadsheets/inventories/inventory';
import { useText } from '../../text/useText';
import { Notice } from '../Notice';
import type { ImportSession, ImportState } from './session';

const MOST_NAMED = 200;

const useStyles = makeStyles({
  scroller: { maxHeight: 'min(140px, 16dvh)', overflowY: 'auto' },
  list: { margin: 0, paddingLeft: '18px' },
});

function useNames(): (names: readonly string[]) => string {
  const t = useText();
  return (names) => {
    const shown = names.slice(0, MOST_NAMED).join(', ');
    return names.length > MOST_NAMED ? t('transfer:leftOut.more', { names: shown, total: names.length }) : shown;
  };
}

function LeftOut({ inventory: { format, leftOut } }: { inventory: Inventory }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const named = useNames();
  const kinds = OMISSIONS.filter((kind) => leftOut[kind]);
  if (kinds.length === 0 && format === 'sshConfig') return null;
  return (
    <Notice intent="info">
      {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard has to reach it */}
      <div className={styles.scroller} role="group" aria-label={t('transfer:leftOut')} tabIndex={0}>
        <strong>{t('transfer:leftOut')}</strong>
        <ul className={styles.list}>
          {kinds.map((kind) => (
            <li key={kind}>{t(`transfer:leftOut.${kind}`, { names: named(leftOut[kind] ?? []) })}</li>
          ))}
          {format !== 'sshConfig' && <li>{t('transfer:leftOut.besideInventory')}</li>}
        </ul>
      </div>
    </Notice>
  );
}

/** What a file of hosts holds and the import does not use, and what is left to do afterwards. */
export function HostNotices({ session, state }: { session: ImportSession; state: ImportState }): ReactNode {
  const t = useText();
  const named = useNames();
  const { table, recognised, target } = session;
  const { choices, task, reminders } = state;
  const login = choices.mapping.map(parsePairColumn).find((pair) => pair && isLoginTitle(pair.name));
  const secrets = table.titles.filter(
    (_, column) => recognised[column] === SECRET_COLUMN && !choices.mapping[column] && !target.fields[SECRET_COLUMN],
  );
  return (
    <>
      {table.inventory && task === 'pending' && <LeftOut inventory={table.inventory} />}
      {reminders.length > 0 && (
        <Notice intent="warning">{t('transfer:gateway.needsSecret', { names: named(reminders) })}</Notice>
      )}
      {(login ?? secrets.length > 0) && (
        <Notice intent="info">
          {login && t('transfer:import.logins', { name: login.name })}{' '}
          {secrets.length > 0 && t('transfer:import.secretsLeftOut', { names: named(secrets) })}
        </Notice>
      )}
    </>
  );
}
