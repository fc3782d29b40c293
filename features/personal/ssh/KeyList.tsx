import type { ReactNode } from 'react';
import type { WritableOf } from '@contract/endpoints';
import type { PublicKeyRow } from '@contract/endpoints/identity';
import type { Action } from '@kit/actions/action';
import { create, removeOne } from '@kit/actions/standard';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { CodeArea } from '@kit/form/inputs/textInputs';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { CodeValue } from '@kit/values/basicFormatters';
import { resourceApi } from '@store/resourceApi';

const source = { resource: 'publicKeys' } as const;

const keyForm: FormDefinition<WritableOf<'publicKeys'>> = {
  groups: [
    {
      fields: [
        { field: 'public_key', input: CodeArea, hint: 'personal:key.hint' },
        { field: 'name', hint: 'personal:key.nameHint' },
      ],
    },
  ],
};

const addKey: Action<PublicKeyRow> = {
  id: 'create',
  title: 'personal:key.add',
  icon: create.icon,
  keys: create.keys,
  target: 'none',
  done: 'personal:key.added',
  run: async ({ send, dialogs, t }) =>
    (await dialogs.open<boolean>((close) => (
      <FormDialog
        title={t('personal:key.add')}
        mode="new"
        source={source}
        definition={keyForm}
        onSubmit={(body) => send(resourceApi('publicKeys').create, { body })}
        onClose={close}
      />
    ))) === true,
};

const definition: ListDefinition<PublicKeyRow> = {
  id: 'publicKeys',
  columns: ['name', { field: 'fingerprint', cell: CodeValue }, 'date_last_used', 'last_address', 'date_created'],
  more: ['algorithm'],
  actions: [addKey, { ...removeOne, warning: 'personal:key.removeWarning' }],
  empty: 'personal:key.none',
};

export function KeyList(): ReactNode {
  return <ResourceList source={source} definition={definition} />;
}
