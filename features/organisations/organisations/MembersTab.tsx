import { AddRegular } from '@fluentui/react-icons/svg/add';
import type { OrganisationMemberRow } from '@contract/endpoints/identity';
import type { RoleName } from '@contract/identity/identity';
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

type NewMembers = { user: string[]; role: RoleName };

const resource = 'organisationMembers';

const everybody = {
  ...userPicker,
  source: { ...userPicker.source, parameters: { ...userPicker.source.parameters, all: 1 } },
};

const addForm: FormDefinition<NewMembers> = {
  groups: [
    {
      fields: [
        { field: 'user', title: 'navigation:users', input: pickMany(everybody), required: true },
        { field: 'role', initial: 'User' },
      ],
    },
  ],
};

const add: Action<OrganisationMemberRow> = {
  id: 'add',
  title: 'organisations:addMembers',
  icon: <AddRegular />,
  keys: 'c',
  target: 'none',
  blocked: notInRoot,
  done: 'detail.added',
  async run({ send, dialogs, source, t }) {
    const submit = async ({ user, role }: FormValues<NewMembers>): Promise<unknown> => {
      // The server ignores a role that somebody already holds.
      const { results } = await send(resourceApi(source.resource).list, { parameters: source.parameters });
      if ((user ?? []).every((id) => results.some((member) => member.user === id && member.role === role)))
        fail({ status: 400, body: { user: [t('organisations:haveRole')] } });
      return send(resourceApi(resource).createMany, {
        body: (user ?? []).map((id) => ({ org: source.parameters?.org_id, user: id, role })),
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

const removeRole: Action<OrganisationMemberRow> = {
  ...unlinkBy(({ send, row }) => send(resourceApi(resource).removeMatching, { match: { id: row.id } })),
  preview: previewing(({ row }) => ({ kind: 'delete', organisation: row.org })),
};

const definition: ListDefinition<OrganisationMemberRow> = {
  id: resource,
  columns: [{ field: 'user_display', cell: DisplayValue }, 'role'],
  hiddenFilters: ['org', 'user'],
  actions: [add, removeRole],
};

export const MembersTab = listTab(({ id }) => ({ source: { resource, parameters: { org_id: id } }, definition }));
