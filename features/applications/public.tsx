import type { ReactNode } from 'react';

import { type ApplicationCategory, type ApplicationType, categoryOf } from '@contract/assets/applications';
import type { Parameters } from '@contract/api/http';
import type { TreeItem } from '@contract/api/tree';
import type { Action } from '@kit/actions/action';
import { createWith } from '@kit/actions/standard';
import { type Picker, pickerOf } from '@kit/form/inputs/picker';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { useText } from '@kit/text/useText';
import { FilterTree } from '@kit/tree/FilterTree';

const UNLICENSED_TYPES: ApplicationType[] = ['mysql', 'k8s'];

/** The resource whose detail page shows an application of this row's category. */
export function screensOfApplication({
  category,
}: {
  category?: ApplicationCategory;
}): 'databases' | 'clusters' | 'remoteApps' {
  return category === 'db' ? 'databases' : category === 'cloud' ? 'clusters' : 'remoteApps';
}

export function applicationPicker(type: string): Picker {
  return pickerOf(
    { resource: 'applications', parameters: { category: categoryOf(type), type } },
    (row) => `${row.name} (${row.type_display})`,
  );
}

/** A create menu with one entry for each type. The key goes to the first. */
export function createByType(types: readonly ApplicationType[]): Action[] {
  return types.map((type, index) => ({
    ...createWith(() => ({ category: categoryOf(type), type })),
    id: `create.${type}`,
    title: `applications:create.${type}`,
    menu: 'action.create',
    keys: index === 0 ? 'c' : undefined,
    access: UNLICENSED_TYPES.includes(type) ? undefined : { permission: 'admin', licence: true },
  }));
}

/** The key in the page's query that holds the id of the selected item. */
export const BRANCH_PARAMETER = 'branch';

/** What the item that is selected in the tree narrows a list to. */
export function useApplicationSubset(): Parameters {
  const branch = usePageQuery()[0].get(BRANCH_PARAMETER) ?? 'applications';
  if (!branch.startsWith('applications')) return { app: branch };
  const name = branch.replace(/^applications_?/, '');
  return name ? { [categoryOf(name) ? 'type' : 'category']: name } : {};
}

export function ApplicationFilter(): ReactNode {
  const [query, change] = usePageQuery();
  const select = (item: TreeItem | undefined): void => change({ [BRANCH_PARAMETER]: item?.id });
  return (
    <FilterTree
      title={useText()('navigation:section.applications')}
      source={{ operation: 'applicationTree' }}
      selectedId={query.get(BRANCH_PARAMETER) ?? undefined}
      onSelect={select}
    />
  );
}
