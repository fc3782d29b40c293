import { Button, Field, makeStyles, MessageBar, MessageBarBody, Textarea, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Revocation, SomeHosts } from '@contract/endpoints/campaigns';
import { CommandScope } from '@kit/commands/CommandScope';
import { useOnce } from '@kit/commands/useOnce';
import { type Translate, useText } from '@kit/text/useText';
import { Modal } from '@kit/ui/Modal';
import { useTools } from '@kit/ui/useTools';
import { readableName } from '@kit/values/NameParts';
import { isApiError } from '@store/apiError';
import { operationApi } from '@store/operationApi';

const CONFLICT = 409;

const useStyles = makeStyles({
  list: { margin: '4px 0 0', paddingLeft: '20px', overflowWrap: 'anywhere' },
  keeps: { color: tokens.colorStatusWarningForeground1 },
});

function hostsText({ count, names }: SomeHosts, t: Translate): string {
  return [...names, ...(count > names.length ? [t('andMore', { count: count - names.length })] : [])].join(', ');
}

function Effect({ item: { person, rule, isGone, loses, keeps } }: { item: Revocation['items'][number] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const nothing = t(isGone ? 'campaigns:revoke.gone' : 'campaigns:revoke.losesNone');
  return (
    <div>
      <strong>{t('pair', { name: readableName(person), value: rule })}</strong>
      <ul className={styles.list}>
        <li>{loses.count > 0 ? t('campaigns:revoke.loses', { hosts: hostsText(loses, t) }) : nothing}</li>
        {keeps.map((kept, index) => (
          <li key={index} className={styles.keeps}>
            {t(kept.isFuture ? 'campaigns:revoke.regains' : 'campaigns:revoke.keeps', {
              rule: kept.rule,
              accounts: kept.systemUsers.join(', '),
              hosts: hostsText(kept.hosts, t),
            })}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface RevokeDialogProps {
  title: string;
  items: number[];
  first: Revocation;
  onClose: (isDone?: boolean) => void;
}

export function RevokeDialog({ title, items, first, onClose }: RevokeDialogProps): ReactNode {
  const styles = useStyles();
  const { send, reportFailure, t } = useTools();
  const once = useOnce();
  const [preview, setPreview] = useState(first);
  const [comment, setComment] = useState('');
  async function revoke(): Promise<boolean> {
    try {
      await send(operationApi('revokeAccess'), { body: { items, comment, digest: preview.digest } });
      onClose(true);
      return true;
    } catch (error) {
      if (!isApiError(error) || error.status !== CONFLICT) throw error;
      // Where the conflict is of another kind, this says which.
      setPreview(await send(operationApi('previewRevocation'), { body: { items } }));
      return false;
    }
  }
  const run = (): void => void once(revoke).catch((error: unknown) => reportFailure(error, t('campaigns:failed')));
  const buttons = (
    <>
      <Button appearance="primary" onClick={run}>
        {t('campaigns:revoke')}
      </Button>
      <Button onClick={() => onClose()}>{t('cancel')}</Button>
    </>
  );
  return (
    <Modal title={title} size="medium" buttons={buttons} onClose={() => onClose()}>
      <CommandScope
        title={title}
        rank="part"
        commands={[{ id: 'revoke', title: t('campaigns:revoke'), keys: 'mod+enter', run }]}
      />
      {preview !== first && (
        <MessageBar key={preview.digest} intent="warning" layout="multiline" role="alert">
          <MessageBarBody>{t('campaigns:revoke.stale')}</MessageBarBody>
        </MessageBar>
      )}
      <Field label={t('campaigns:comment')}>
        <Textarea value={comment} maxLength={1000} onChange={(_, { value }) => setComment(value)} />
      </Field>
      {preview.items.map((item) => (
        <Effect key={item.id} item={item} />
      ))}
      {preview.changes.length > 0 && (
        <div>
          <strong>{t('campaigns:revoke.changes')}</strong>
          <ul className={styles.list}>
            {preview.changes.map((change, index) => (
              <li key={index}>{change}</li>
            ))}
          </ul>
        </div>
      )}
      <div>{t('campaigns:revoke.others')}</div>
    </Modal>
  );
}
