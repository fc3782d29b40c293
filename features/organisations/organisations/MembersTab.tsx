import { AddRegular } from '@fluentui/react-icons/svg/add';
import { textOf, textsOf } from '@contract/api/json';
import { userPicker } from '@features/users/public';
import { type Action, notInRoot } from '@kit/actions/action';
import { unlinkBy } from '@kit/actions/standard';
import { previewing } from '@kit/consequences/previewing';
import { listTab } from '@kit/detail/listTab';
import type { FormDefinition, FormValues } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import type { ListDefinition } from '@kit/list/definition';
import { DisplayValue } from '@kit/values/basicFormatters';
import { fail } from '@store/apiError';
import { resourceApi } from '@store/resourceApi';

const resource = 'organisationMembers';

const everybody = {
  ...userPicker,
  source: { ...userPicker.source, parameters: { ...userPicker.source.parameters, all: 1 } },
};

const addForm: FormDefinition = {
  groups: [
    {
      fields: [
        { field: 'user', title: 'navigation:users', input: pickMany(everybody), required: true },
        { field: 'role', initial: 'User' },
      ],
    },
  ],
};

const add: Action = {
  id: 'add',
  title: 'organisations:addMembers',
  icon: <AddRegular />,
  keys: 'c',
  target: 'none',
  blocked: notInRoot,
  done: 'detail.added',
  async run({ send, dialogs, source, t }) {
    const submit = async ({ user, role }: FormValues): Promise<unknown> => {
      // The server ignores a role that somebody already holds.
      const { results } = await send(resourceApi(source.resource).list, { parameters: source.parameters });
      if (textsOf(user).every((id) => results.some((member) => member.user === id && member.role === role)))
        fail({ status: 400, body: { user: [t('organisations:haveRole')] } });
      return send(resourceApi(resource).createMany, {
        body: textsOf(user).map((id) => ({ org: source.parameters?.org_id, user: id, role })),
      });
    };
    return (
      (await dialogs.open<boolean>((close) => (
        <FormDialog
          title={t('organisations:addMembers')}
          mode="new"
          source={{ resource }}
          definition={addForm}
          confirm="add"
          onSubmit={submit}
          onClose={close}
        />
      ))) === true
    );
  },
};

const removeRole: Action = {
  ...unlinkBy(({ send, row }) => send(resourceApi(resource).removeMatching, { match: { id: textOf(row.id) } })),
  preview: previewing(({ row }) => ({ kind: 'delete', organisation: textOf(row.org) })),
};

const definition: ListDefinition = {
  id: resource,
  columns: [{ field: 'user_display', cell: DisplayValue }, 'role'],
  hiddenFilters: ['org', 'user'],
  actions: [add, removeRole],
};

export const MembersTab = listTab(({ id }) => ({ source: { resource, parameters: { org_id: id } }, definition }));
