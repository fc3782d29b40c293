// Nothing runs this file. The compiler checks it, and fails when a line marked as a mistake is no longer one.

import type { ReactNode } from 'react';
import type { AssetRow, LabelRow } from '@contract/endpoints/assets';
import { useOperation, usePage, useRecord } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import type { Action } from './actions/action';
import { activate, updateWith } from './actions/standard';
import { overview, quickActions } from './detail/overview';
import { relationCard } from './detail/RelationCard';
import { throughField, throughLinks } from './detail/relations';
import { pickMany } from './form/inputs/RemotePicker';
import type { ListDefinition } from './list/definition';
import { ListPage } from './list/ResourceList';
import { defineScreens } from './screens';
import { linkTo } from './values/basicFormatters';

const picker = { source: { resource: 'assets' } } as const;

export const columns = defineScreens('databases', {
  list: {
    columns: [
      'attrs.host',
      { field: 'name', cell: ({ row }) => row.name.toUpperCase() },
      { field: 'length', isComputed: true, cell: ({ row }) => row.name.length },
      // @ts-expect-error a mistyped column
      'nmae',
      // @ts-expect-error a mistyped dotted column
      'attrs.hots',
      // @ts-expect-error a mistyped column with a cell
      { field: 'nmae', cell: () => null },
      // @ts-expect-error a cell that reads another resource's field
      { field: 'name', cell: ({ row }) => row.hostname === '' },
      // @ts-expect-error a link by a field that is not there
      { field: 'name', cell: linkTo({ id: 'asset' }) },
    ],
  },
});

export const writeOnly = defineScreens('users', {
  // @ts-expect-error no answer holds a write-only field
  list: { columns: ['password'] },
  form: {
    groups: [
      { fields: ['password', { field: 'groups', input: pickMany(picker), when: ({ values }) => !values.password }] },
      // @ts-expect-error a mistyped form field
      { fields: ['pasword'] },
      // @ts-expect-error a mistyped form field with overrides
      { fields: [{ field: 'pasword', required: true }] },
      // @ts-expect-error an input for a list, on a text
      { fields: [{ field: 'name', input: pickMany(picker) }] },
      // @ts-expect-error a condition on a mistyped value
      { fields: [{ field: 'name', when: ({ values }) => values.sorce === 'local' }] },
    ],
  },
});

export const dotted = defineScreens('databases', {
  // @ts-expect-error a mistyped dotted form field
  form: { groups: [{ fields: ['attrs.port', 'attrs.prot'] }] },
});

export const details = defineScreens('labels', {
  detail: {
    tabs: [
      overview(
        'Detail',
        ['name'],
        [relationCard({ title: 'add', picker, field: 'assets', relation: throughField('assets') })],
      ),
      // @ts-expect-error a mistyped fact
      overview('Detail', ['nmae']),
      // @ts-expect-error a switch on what is no flag
      overview('Detail', [], [quickActions([{ field: 'name' }])]),
      // @ts-expect-error members in what is no list
      overview('Detail', [], [relationCard({ title: 'add', picker, field: 'name', relation: throughField('assets') })]),
    ],
  },
});

// @ts-expect-error a mistyped end of a relation
export const links = throughLinks('groupMembers', 'user', 'group');

declare const onAssets: Action<AssetRow>;

export const actions = defineScreens('domains', {
  actions: [
    updateWith(({ row }) => ({ name: row.name })),
    // @ts-expect-error an action that reads a mistyped field
    updateWith(({ row }) => ({ isNamed: Number(row.nmae === '') })),
    // @ts-expect-error another resource's action
    onAssets,
    // @ts-expect-error a domain cannot be switched on
    activate,
  ],
});

// @ts-expect-error an action that names no row type can read no field
export const untyped: Pick<Action, 'run'> = { run: ({ row }) => row.name === '' };

declare const labelList: ListDefinition<LabelRow>;

export function Hooks(): ReactNode {
  const label = useRecord({ resource: 'labels' }, 'id').data;
  const page = usePage({ resource: 'assets' }).data;
  const unread = useOperation('unreadTotal').data;
  return [
    label?.asset_count.toFixed(),
    unread?.total.toFixed(),
    // @ts-expect-error a mistyped field of a record
    label?.nmae === '',
    // @ts-expect-error a field that may be null
    page?.results[0]?.os.length,
    // @ts-expect-error a mistyped field of an answer
    unread?.count === 0,
    // @ts-expect-error another resource's list
    <ListPage key="list" source={{ resource: 'assets' }} definition={labelList} />,
  ];
}

export async function calls(send: Send): Promise<unknown[]> {
  const { get, patch } = resourceApi('users');
  return [
    await send(patch, { id: 'id', body: { password: 'secret' } }),
    // @ts-expect-error a mistyped field of a body
    await send(patch, { id: 'id', body: { pasword: 'secret' } }),
    // @ts-expect-error a mistyped field of a record
    (await send(get, { id: 'id' })).nmae === '',
    // @ts-expect-error a mistyped field of an answer
    (await send(operationApi('runTask'))).job === '',
  ];
}
