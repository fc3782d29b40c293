import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { parsePairColumn, SECRET_COLUMN } from '@spreadsheets/columnNames';
import { isLoginTitle } from '@spreadsheets/hosts/titles';
import { OMISSIONS } from '@spreadsheets/inventories/inventory';
import { useText } from '../../text/useText';
import { Notice } from '../Notice';
import type { ImportSession, ImportState } from './session';

const MOST_NAMED = 200;

const useStyles = makeStyles({
  summary: { cursor: 'pointer', fontWeight: tokens.fontWeightSemibold },
  list: {
    margin: 0,
    paddingLeft: '18px',
    maxHeight: 'min(136px, 10dvh)',
    overflowY: 'auto',
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase200,
  },
});

function useNames(): (names: readonly string[]) => string {
  const t = useText();
  return (names) => {
    const shown = names.slice(0, MOST_NAMED).join(', ');
    return names.length > MOST_NAMED ? t('transfer:leftOut.more', { names: shown, total: names.length }) : shown;
  };
}

/** What the file holds and the import does not use, most serious first. */
function useOmissions({ table, recognised, target }: ImportSession, { choices }: ImportState): string[] {
  const t = useText();
  const named = useNames();
  const { format = 'sheet', leftOut = {} } = table.inventory ?? {};
  const login = choices.mapping.map(parsePairColumn).find((pair) => pair && isLoginTitle(pair.name));
  const secrets = table.titles.filter(
    (_, column) => recognised[column] === SECRET_COLUMN && !choices.mapping[column] && !target.fields[SECRET_COLUMN],
  );
  return [
    ...OMISSIONS.map((kind) => leftOut[kind] && t(`transfer:leftOut.${kind}`, { names: named(leftOut[kind]) })),
    secrets.length > 0 && t('transfer:import.secretsLeftOut', { names: named(secrets) }),
    login && t('transfer:import.logins', { name: login.name }),
    format.startsWith('ansible') && t('transfer:leftOut.besideInventory'),
  ].filter((text) => typeof text === 'string');
}

/** What a file of hosts leaves out, and what is left to do afterwards. */
export function HostNotices({ session, state }: { session: ImportSession; state: ImportState }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const named = useNames();
  const omissions = useOmissions(session, state);
  return (
    <>
      {omissions.length > 0 && (
        <Notice intent="info">
          <details open>
            <summary className={styles.summary}>
              {t('transfer:counted', { name: t('transfer:leftOut'), total: omissions.length })}
            </summary>
            {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard has to reach it */}
            <ul className={styles.list} aria-label={t('transfer:leftOut')} tabIndex={0}>
              {omissions.map((text) => (
                <li key={text}>{text}</li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
      {state.reminders.length > 0 && (
        <Notice intent="warning">{t('transfer:gateway.needsSecret', { names: named(state.reminders) })}</Notice>
      )}
    </>
  );
}
