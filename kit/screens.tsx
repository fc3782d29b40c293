import type { ComponentType } from 'react';
import type { Row } from '@contract/api/json';
import type { ResourceName, RowOf, WritableOf } from '@contract/endpoints';
import type { Action } from './actions/action';
import type { DetailDefinition } from './detail/DetailPage';
import type { PageForm } from './form/FormPage';
import type { ListDefinition } from './list/definition';
import { ListPage } from './list/ResourceList';
import { GenericDetail, GenericForm } from './registry/genericPages';
import type { Screens } from './registry/manifest';

/** Each screen is a declaration for the generic page, or a component of its own built from the same parts. */
interface ScreenDefinitions<Item = Row, Writable = Row> {
  list?: Omit<ListDefinition<Item>, 'id' | 'actions'> | ComponentType;
  form?: PageForm<Writable> | ComponentType;
  detail?: DetailDefinition<Item> | ComponentType;
  /** For the declared list and detail page. */
  actions?: readonly Action<Item>[];
  /** Those that stand on a card of the detail page alone. The palette offers them for a record anywhere. */
  quickActions?: readonly Action<Item>[];
}

export function defineScreens<Name extends ResourceName>(
  resource: Name,
  screens: NoInfer<ScreenDefinitions<RowOf<Name>, WritableOf<Name>>>,
): Screens;
export function defineScreens(resource: ResourceName, screens: ScreenDefinitions): Screens {
  const { list, form, detail, actions, quickActions = [] } = screens;
  const source = { resource };
  const listDefinition = typeof list === 'object' ? { id: resource, actions, ...list } : undefined;
  const Form = typeof form === 'object' ? () => <GenericForm source={source} definition={form} /> : form;
  return {
    list: listDefinition
      ? () => <ListPage source={source} definition={listDefinition} />
      : (list as ComponentType | undefined),
    actions: [...(actions ?? []), ...quickActions],
    tabs: typeof detail === 'object' ? detail.tabs : undefined,
    create: Form,
    update: Form,
    detail:
      typeof detail === 'object'
        ? () => <GenericDetail source={source} definition={detail} actions={actions} />
        : detail,
  };
}
