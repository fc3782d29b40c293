import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { HistoryRegular } from '@fluentui/react-icons/svg/history';
import type { ReactNode } from 'react';
import { type Answering, nameOf } from '@contract/endpoints';
import type { SecretHistory, SecretVersionRow } from '@contract/assets/secrets';
import type { Identified } from '@contract/endpoints/common';
import type { Action } from '@kit/actions/action';
import { passMfaCheck } from '@kit/form/mfaCheck';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { Modal } from '@kit/ui/Modal';
import { Status } from '@kit/values/basicFormatters';
import { operationApi } from '@store/operationApi';
import { MaskedValue } from './MaskedValue';

const TONES = { current: 'good', unconfirmed: 'warning', earlier: 'off' } as const;

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyleType: 'none' },
  version: { padding: '8px 0', borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
  line: {
    display: 'grid',
    gridTemplateColumns: 'min(120px, 28%) min(100px, 22%) minmax(0, 1fr)',
    columnGap: '12px',
    alignItems: 'center',
    minHeight: '28px',
  },
  secret: { display: 'flex', alignItems: 'center', minWidth: 0 },
  note: { margin: 0, color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

function Version({ version }: { version: SecretVersionRow }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const { state, date_created, date_replaced } = version;
  const notes = [
    version.origin_display,
    version.origin !== 'shared' && version.created_by,
    date_created && t('accounts:history.stored', { time: formatDate(date_created, language) }),
    date_replaced && t('accounts:history.replaced', { time: formatDate(date_replaced, language) }),
  ];
  return (
    <li className={styles.version}>
      <div className={styles.line}>
        <Status tone={TONES[state]}>{t(`accounts:history.${state}`)}</Status>
        <span>{t(`accounts:history.${version.kind}`)}</span>
        <span className={styles.secret}>
          <MaskedValue value={version.secret} />
        </span>
      </div>
      {version.passphrase && (
        <div className={styles.line}>
          <span />
          <span>{t('accounts:history.passphrase')}</span>
          <span className={styles.secret}>
            <MaskedValue value={version.passphrase} />
          </span>
        </div>
      )}
      <p className={styles.note}>{notes.filter(Boolean).join(' · ')}</p>
    </li>
  );
}

function HistoryDialog({ name, versions, onClose }: SecretHistory & { name: string; onClose: () => void }): ReactNode {
  const styles = useStyles();
  const t = useText();
  return (
    <Modal
      title={t('accounts:history.title', { name })}
      size="medium"
      onClose={() => onClose()}
      buttons={<Button onClick={() => onClose()}>{t('close')}</Button>}
    >
      {versions.length === 0 && <div>{t('accounts:history.empty')}</div>}
      {versions.some(({ state }) => state === 'unconfirmed') && <div>{t('accounts:history.unconfirmedHint')}</div>}
      <ul className={styles.list}>
        {versions.map((version, index) => (
          <Version key={index} version={version} />
        ))}
      </ul>
    </Modal>
  );
}

/** Like the secret itself, it is fetched anew each time and never cached. */
export function secretHistory(operation: Answering<SecretHistory>): Action<Identified> {
  return {
    id: 'secretHistory',
    title: 'accounts:history',
    icon: <HistoryRegular />,
    target: 'one',
    access: { permission: 'admin', extension: 'machineAccounts' },
    async run(context) {
      const { send, dialogs, row, source } = context;
      if (!(await passMfaCheck(context))) return false;
      const { versions } = await send(operationApi(operation), { parameters: { id: row.id } });
      return dialogs.open((close) => (
        <HistoryDialog name={nameOf(source.resource, row)} versions={versions} onClose={close} />
      ));
    },
  };
}
