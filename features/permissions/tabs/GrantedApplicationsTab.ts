import { screensOfApplication } from '@features/applications/public';
import { listTab } from '@kit/detail/listTab';
import type { ListDefinition } from '@kit/list/definition';
import { linkTo } from '@kit/values/basicFormatters';

const definition: ListDefinition = {
  id: 'grantedApplications',
  // The server fills `attrs` only once the list is filtered to one category or type.
  columns: [
    { field: 'name', cell: linkTo({ resource: screensOfApplication }) },
    'category',
    'type',
    { field: 'attrs.host', title: 'applications:address' },
    'comment',
  ],
};

export default listTab(({ id }) => ({
  source: { resource: 'userApplications', parameters: { user: id } },
  definition,
}));
