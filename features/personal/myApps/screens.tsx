import type { ComponentType } from 'react';
import type { ApplicationCategory } from '@contract/assets/applications';
import type { GrantedApplicationRow } from '@contract/endpoints/applications';
import type { Column, ListDefinition } from '@kit/list/definition';
import { ListPage } from '@kit/list/ResourceList';
import { connect } from '../connect';

function myApps(
  category: ApplicationCategory,
  terminalType: string,
  place: Column<GrantedApplicationRow>,
): ComponentType {
  const definition: ListDefinition<GrantedApplicationRow> = {
    id: `myApplications.${category}`,
    columns: [
      'name',
      'type',
      place,
      { field: 'org_name', access: { permission: 'everyone', licence: true } },
      'comment',
    ],
    hiddenFilters: ['category'],
    actions: [connect(terminalType)],
    empty: 'personal:noApplications',
  };
  return function MyApps() {
    return <ListPage source={{ resource: 'myApplications', parameters: { category } }} definition={definition} />;
  };
}

export const MyRemoteApps = myApps('remote_app', 'remote_app', {
  field: 'attrs.asset_info.hostname',
  title: 'applications:host',
});
export const MyDatabases = myApps('db', 'database_app', { field: 'attrs.database' });
export const MyClusters = myApps('cloud', 'k8s_app', { field: 'attrs.cluster' });
