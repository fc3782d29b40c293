import type { GrantedApplicationRow } from '@contract/endpoints/applications';
import { screensOfApplication } from '@features/applications/public';
import { listTab } from '@kit/detail/listTab';
import type { ListDefinition } from '@kit/list/definition';
import { linkTo } from '@kit/values/basicFormatters';

const definition: ListDefinition<GrantedApplicationRow> = {
  id: 'grantedApplications',
  // No host: the server leaves `attrs` empty in a list of several categories.
  columns: [{ field: 'name', cell: linkTo({ resource: screensOfApplication }) }, 'category', 'type', 'comment'],
};

export default listTab(({ id }) => ({
  source: { resource: 'userApplications', parameters: { user: id } },
  definition,
}));
