import { textOf } from '@contract/json';
import { applicationPicker } from '@features/applications/public';
import { unlinkBy } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import { relationCard } from '@kit/detail/RelationCard';
import { throughLinks } from '@kit/detail/relations';
import type { ListDefinition } from '@kit/list/definition';
import { applicationColumn } from './list';

const resource = 'applicationAccounts';

const definition: ListDefinition = {
  id: 'systemUserApplications',
  columns: [applicationColumn],
  hiddenFilters: ['app', 'systemuser'],
  actions: [unlinkBy(({ client, row }) => client.remove({ resource }, textOf(row.id)))],
};

export default listTab(
  ({ id }) => ({ source: { resource, parameters: { systemuser: id } }, definition }),
  [
    relationCard({
      title: 'accounts:addApplications',
      picker: ({ protocol }) => applicationPicker(textOf(protocol)),
      isAddOnly: true,
      relation: throughLinks(resource, 'systemuser', 'app'),
    }),
  ],
);
