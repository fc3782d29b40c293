import { Button, Link, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { FieldChange, OperationLogRow } from '@contract/endpoints/audits';
import { type Translate, useText } from '@kit/text/useText';
import { useDialogs } from '@kit/ui/dialogs';
import { TRUNCATE } from '@kit/ui/layout';
import { Modal } from '@kit/ui/Modal';
import { Empty } from '@kit/values/basicFormatters';

const useStyles = makeStyles({
  link: TRUNCATE,
  table: {
    width: '100%',
    tableLayout: 'fixed',
    borderCollapse: 'collapse',
    '& th, & td': {
      padding: '6px 12px 6px 0',
      borderBottom: `1px solid ${tokens.colorNeutralStroke3}`,
      textAlign: 'left',
      verticalAlign: 'top',
      whiteSpace: 'pre-wrap',
      overflowWrap: 'anywhere',
    },
    '& th': { color: tokens.colorNeutralForeground3, fontWeight: tokens.fontWeightRegular },
  },
});

function beforeAndAfter({ secret, added, removed, old, new: current }: FieldChange, t: Translate): string[] {
  if (secret) return ['', t('audits:secretChanged')];
  return [
    removed ? t('audits:removed', { names: removed }) : (old ?? ''),
    added ? t('audits:added', { names: added }) : (current ?? ''),
  ];
}

function ChangesDialog({
  title,
  changes,
  onClose,
}: {
  title: string;
  changes: readonly FieldChange[];
  onClose: () => void;
}): ReactNode {
  const styles = useStyles();
  const t = useText();
  return (
    <Modal
      title={title}
      size="medium"
      onClose={onClose}
      buttons={<Button onClick={() => onClose()}>{t('close')}</Button>}
    >
      <table className={styles.table}>
        <thead>
          <tr>
            {(['field', 'before', 'after'] as const).map((name) => (
              <th key={name} scope="col">
                {t(`audits:${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {changes.map((change, row) => (
            <tr key={row}>
              <th scope="row">{change.label}</th>
              {beforeAndAfter(change, t).map((text, column) => (
                <td key={column}>{text || <Empty />}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Modal>
  );
}

/** Names the changed fields, and opens their values. */
export function Changes({ row }: { row: Partial<Pick<OperationLogRow, 'resource' | 'changes'>> }): ReactNode {
  const styles = useStyles();
  const dialogs = useDialogs();
  const changes = Object.values(row.changes ?? {});
  if (changes.length === 0) return <Empty />;
  const open = (): void =>
    void dialogs.open((close) => <ChangesDialog title={row.resource ?? ''} changes={changes} onClose={close} />);
  return (
    <Link className={styles.link} onClick={open}>
      {changes.map(({ label }) => label).join(', ')}
    </Link>
  );
}
