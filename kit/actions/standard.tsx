import { AddRegular } from '@fluentui/react-icons/svg/add';
import { CopyRegular } from '@fluentui/react-icons/svg/copy';
import { DeleteRegular } from '@fluentui/react-icons/svg/delete';
import { EditRegular } from '@fluentui/react-icons/svg/edit';
import { LinkDismissRegular } from '@fluentui/react-icons/svg/link-dismiss';
import { PauseRegular } from '@fluentui/react-icons/svg/pause';
import { PlayRegular } from '@fluentui/react-icons/svg/play';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { Row } from '@contract/api/json';
import { keyOf, RESOURCES } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { resourceApi } from '@store/resourceApi';
import { previewing } from '../consequences/previewing';
import type { ScreenKind } from '../registry/manifest';
import { undoing } from '../transfer/edit/undo';
import { type Action, type ActionContext, notInRoot, type Obstacle } from './action';
import { removing } from './removing';

export const needsOrganisation: Obstacle = (context) =>
  RESOURCES[context.screens].isGlobal ? undefined : notInRoot(context);

type QueryFor<Item> = (context: ActionContext<Item>) => Parameters;

export const idsOf = ({ rows, source }: ActionContext): string[] => rows.map((row) => keyOf(source.resource, row));

export function leadsTo<Item = AnyRow>(
  path: (context: ActionContext<Item>) => string | undefined,
): Pick<Action<Item>, 'path' | 'run'> {
  return { path, run: (context) => context.navigate(path(context) ?? '/404') };
}

function opens<Item>(kind: ScreenKind, parametersFor: QueryFor<Item>): Pick<Action<Item>, 'applies' | 'path' | 'run'> {
  return {
    applies: ({ catalogue, screens }) => catalogue.link(screens, kind, { id: 'any' }) !== undefined,
    ...leadsTo<Item>((context) => context.catalogue.link(context.screens, kind, parametersFor(context))),
  };
}

// Each of the three takes the query that its form needs, such as a preset node.

export function createWith(queryFor: QueryFor<AnyRow> = () => ({})): Action {
  return {
    id: 'create',
    title: 'action.create',
    icon: <AddRegular />,
    keys: 'c',
    target: 'none',
    blocked: needsOrganisation,
    ...opens('create', queryFor),
  };
}

export function updateWith<Item extends Row = AnyRow>(queryFor?: QueryFor<Item>): Action<Item> {
  const open = opens<Item>('update', (context) => ({ id: idsOf(context)[0], ...queryFor?.(context) }));
  return {
    id: 'update',
    title: 'action.update',
    icon: <EditRegular />,
    keys: 'e',
    target: 'one',
    blocked: needsOrganisation,
    ...open,
  };
}

export function cloneWith<Item extends Row = AnyRow>(queryFor?: QueryFor<Item>): Action<Item> {
  const open = opens<Item>('create', (context) => ({ clone_from: idsOf(context)[0], ...queryFor?.(context) }));
  return {
    id: 'clone',
    title: 'action.clone',
    icon: <CopyRegular />,
    target: 'one',
    blocked: needsOrganisation,
    ...open,
  };
}

export const create = createWith();
export const update = updateWith();
export const clone = cloneWith();

export const remove: Action = {
  id: 'remove',
  title: 'action.delete',
  icon: <DeleteRegular />,
  keys: 'delete',
  target: 'many',
  isDangerous: true,
  confirm: 'action.deleteQuestion',
  warning: 'action.deleteWarning',
  preview: previewing(() => ({ kind: 'delete' })),
  done: 'action.deleted',
  failed: 'action.deleteFailed',
  isDivisible: true,
  run(context) {
    const { send, source } = context;
    const [id = '', ...others] = idsOf(context);
    return removing(context, () =>
      others.length === 0
        ? send(resourceApi(source.resource).remove, { parameters: source.parameters, id })
        : send(resourceApi(source.resource).removeMany, { parameters: source.parameters, ids: [id, ...others] }),
    );
  },
};

/** For collections on which a core has no bulk delete. */
export const removeOne: Action = { ...remove, target: 'one' };

/** Takes a row out of a relation. The record that it names stays. */
export function unlinkBy<Item extends AnyRow = AnyRow>(run: (context: ActionContext<Item>) => unknown): Action<Item> {
  return {
    id: 'unlink',
    title: 'action.unlink',
    icon: <LinkDismissRegular />,
    keys: 'delete',
    target: 'one',
    isDangerous: true,
    blocked: notInRoot,
    confirm: 'action.unlinkQuestion',
    done: 'action.unlinked',
    run,
  };
}

export type Switchable = { is_active: boolean };

function setActive(
  isActive: boolean,
): Pick<Action<Switchable>, 'target' | 'isDivisible' | 'applies' | 'isAlreadyDone' | 'run' | 'undo'> {
  return {
    target: 'many',
    undo: (context) =>
      undoing(
        context,
        context.source.resource,
        context.rows.map((row) => ({
          id: keyOf(context.source.resource, row),
          before: { is_active: !isActive },
          after: { is_active: isActive },
        })),
      ),
    isDivisible: true,
    applies: ({ rows }) => rows.length === 0 || rows.some((row) => row.is_active !== isActive),
    isAlreadyDone: (row) => row.is_active === isActive,
    run: (context) =>
      context.send(resourceApi(context.source.resource).patchMany, {
        body: idsOf(context).map((id) => ({ id, is_active: isActive })),
      }),
  };
}

export const activate: Action<Switchable> = {
  id: 'activate',
  title: 'action.activate',
  icon: <PlayRegular />,
  done: 'action.activated',
  ...setActive(true),
};

export const deactivate: Action<Switchable> = {
  id: 'deactivate',
  title: 'action.deactivate',
  icon: <PauseRegular />,
  confirm: 'action.deactivateQuestion',
  preview: previewing(() => ({ kind: 'update', values: { is_active: false } })),
  done: 'action.deactivated',
  ...setActive(false),
};

export const standardActions: readonly Action[] = [create, update, clone, remove];
