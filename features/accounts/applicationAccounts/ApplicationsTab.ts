import type { ApplicationAccountRow } from '@contract/endpoints/applications';
import type { SystemUserRow } from '@contract/endpoints/assets';
import { applicationPicker } from '@features/applications/public';
import { unlinkBy } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { relationCard } from '@kit/detail/RelationCard';
import { type Relation, throughLinks } from '@kit/detail/relations';
import type { ListDefinition } from '@kit/list/definition';
import { resourceApi } from '@store/resourceApi';
import { applicationColumn } from './list';

const resource = 'applicationAccounts';

const definition: ListDefinition<ApplicationAccountRow> = {
  id: 'systemUserApplications',
  columns: [applicationColumn],
  hiddenFilters: ['app', 'systemuser'],
  actions: [unlinkBy(({ send, row }) => send(resourceApi(resource).remove, { id: row.id }))],
};

/** A core stores the accounts of an array in no organisation, where they break later grants. So they go singly. */
const relation: Relation = {
  ...throughLinks(resource, 'systemuser', 'app'),
  async add(ids, owner, send) {
    for (const app of ids) {
      const link = { systemuser: owner.id, app };
      // A single one is refused if it is there already, as after a grant or an attempt that broke off.
      const { count } = await send(resourceApi(resource).list, { parameters: { ...link, limit: 1 } });
      if (count === 0) await send(resourceApi(resource).create, { body: link });
    }
  },
};

export default listTab<typeof resource, SystemUserRow>(
  ({ id }) => ({ source: { resource, parameters: { systemuser: id } }, definition }),
  [
    relationCard<SystemUserRow>({
      title: 'accounts:addApplications',
      picker: ({ protocol }) => applicationPicker(protocol),
      isAddOnly: true,
      relation,
    }),
  ],
);
