import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { AccessKeyRow } from '@contract/endpoints/identity';
import type { Action } from '@kit/actions/action';
import { activate, create, deactivate, removeOne } from '@kit/actions/standard';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { Modal } from '@kit/ui/Modal';
import { CodeValue, PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { FactsDialog, revealed } from '@kit/values/interactiveFormatters';
import { resourceApi } from '@store/resourceApi';

const source = { resource: 'accessKeys' } as const;

const RevealedSecret = revealed<AccessKeyRow>(({ secret }) => <CodeValue value={secret} />);

/** A core lists every secret; the embedded server shows each one only when it is made. */
function SecretCell(props: FormatterProps<AccessKeyRow>): ReactNode {
  const t = useText();
  return props.value ? <RevealedSecret {...props} /> : <PlainText text={t('personal:keys.shownOnce')} />;
}

const createKey: Action<AccessKeyRow> = {
  id: 'create',
  title: create.title,
  icon: create.icon,
  keys: create.keys,
  target: 'none',
  async run({ send, dialogs, t }) {
    const key = await send(resourceApi('accessKeys').create, { body: {} });
    if (key.secret)
      await dialogs.open((close) => (
        <FactsDialog
          title={t('personal:keys.copyNow')}
          source={source}
          row={key}
          facts={['id', { field: 'secret', cell: CodeValue }]}
          onClose={close}
        />
      ));
  },
};

const oneByOne = (action: Action<AccessKeyRow>, isActive: boolean): Action<AccessKeyRow> => ({
  ...action,
  target: 'one',
  // Undoing takes a bulk write, which a core does not have for keys.
  undo: undefined,
  run: ({ send, row }) => send(resourceApi('accessKeys').patch, { id: row.id, body: { is_active: isActive } }),
});

const definition: ListDefinition<AccessKeyRow> = {
  id: 'accessKeys',
  columns: [{ field: 'id', cell: CodeValue }, { field: 'secret', cell: SecretCell }, 'is_active', 'date_created'],
  actions: [createKey, oneByOne(activate, true), oneByOne(deactivate, false), removeOne],
  empty: 'personal:keys.empty',
};

export function ApiKeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useText();
  return (
    <Modal
      title={t('shell.apiKeys')}
      size="wide"
      onClose={onClose}
      buttons={<Button onClick={() => onClose()}>{t('close')}</Button>}
    >
      <ResourceList source={source} definition={definition} />
    </Modal>
  );
}
