import type { ReactElement, ReactNode } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { type CoreService, hasService } from '@contract/settings/publicSettings';
import type { Source } from '@store/send';
import type { Answer, Question } from '../commands/question';
import { type Access, isInRoot } from '../registry/access';
import type { MessageKey } from '../text/useText';
import type { Tools } from '../ui/useTools';
import type { TitleOf } from '../values/useTitleOf';
import type { ShownField } from '../values/formatter';

/** What the list that an action belongs to is showing. */
export interface Listing {
  /** Every row that it matches: its filters, dates, order and tree choice, without paging. */
  matches: Source;
  /** The same without tags or tree choice. */
  everything: Source;
  /** Whether a tag or the tree narrows it. The date range does not count. */
  isFiltered: boolean;
  /** False while `matches` would leave out one of its filters. */
  isUnderstood: boolean;
  /** Undefined while it is loading, or cannot be shown. */
  count: number | undefined;
  /** In the user's order. */
  columns: readonly (ShownField & { isVisible: boolean })[];
  fields: FieldMap;
  titleOf: TitleOf;
  ticked: readonly Row[];
}

/** What a screen's actions are about. */
export interface ActionSubject {
  source: Source;
  /** The resource whose screens show these rows, where that is not the source's own. */
  screens?: ResourceName;
  /** Absent on a detail page. */
  listing?: Listing;
  /** Lets the surface move on when its rows no longer exist. */
  onRemoved?(): void;
  /** Tells of rows that no longer exist. */
  onRowsGone?(rows: readonly Row[]): void;
  /** Tells of the rows that a long run has finished, when it is stopped or some others fail. */
  onRowsDone?(rows: readonly Row[]): void;
}

export interface ActionContext<Item = AnyRow> extends Tools, ActionSubject {
  screens: ResourceName;
  /** Empty for a `none` action. */
  rows: readonly Item[];
  /** The first of `rows`. For a `none` action it is an empty object. */
  row: Item;
  /** The page's query. */
  query: URLSearchParams;
  /** One for each of the action's questions, once they have been asked. */
  answers: readonly Answer[];
}

/** One declaration gives the button, the menu item, the palette entry and the key. `Item` is what it reads of a row. */
export interface Action<Item = AnyRow> {
  id: string;
  title: MessageKey;
  icon?: ReactElement;
  keys?: string;
  /** `none` sits in the toolbar, `one` in the row menu and detail header, `many` there and in the selection bar. */
  target: 'none' | 'one' | 'many';
  /** It works on the list as a whole, as export does. It is never the main button, and it lets rows be ticked. */
  isTool?: true;
  /** Toolbar actions that share this title are gathered in one menu. */
  menu?: MessageKey;
  /** Beyond that of the page. Where it is not met, the action is absent. */
  access?: Access;
  isDangerous?: boolean;
  /** It is what the list is for, so its button shows in each row without hovering, or by name in an empty list. */
  isProminent?: true;
  /** Where this is false the action makes no sense, and is absent. It is asked also while there is no row. */
  applies?(context: ActionContext<Partial<Item>>): boolean;
  /** Why it cannot run now. It shows disabled, with the reason. */
  blocked?(context: ActionContext<Item>): MessageKey | undefined;
  /** Whether a row is as the action would leave it. Such rows are left out, and are not reported as done. */
  isAlreadyDone?(row: Item, context: ActionContext<Item>): boolean;
  /** What it needs to know. The palette asks, wherever the action was started, unless a sentence has said it. */
  asks?: readonly Question[];
  /** It can be run on any part of its rows, so a long selection goes in batches, with progress and a way to stop. */
  isDivisible?: true;
  /** The question to ask first. These texts get `count`, the first row's `name`, and the answers as `first` to `third`. */
  confirm?: MessageKey;
  warning?: MessageKey;
  /** Stands in the confirmation, under the names: what the action would bring about. */
  preview?(context: ActionContext<Item>): ReactNode;
  done?: MessageKey;
  /** Stands above the cause when it fails. */
  failed?: MessageKey;
  /** The page that it leads to, if that is all it does. */
  path?(context: ActionContext<Item>): string | undefined;
  /** What takes it back, offered with `done`. The context holds the rows as they were before. */
  undo?(context: ActionContext<Item>): () => void;
  /** Returning false means that the user called it off. */
  run(context: ActionContext<Item>): unknown;
}

export type Obstacle<Item = AnyRow> = (context: ActionContext<Item>) => MessageKey | undefined;

export const notInRoot: Obstacle = ({ viewer }) => (isInRoot(viewer) ? 'blocked.inRoot' : undefined);

export function needsService(service: CoreService): Obstacle {
  return ({ viewer }) => (hasService(viewer.settings, service) ? undefined : `blocked.${service}`);
}

export function unlessEveryRow<Item = AnyRow>(
  test: (row: Item, context: ActionContext<Item>) => unknown,
  reason: MessageKey,
): Obstacle<Item> {
  return (context) => (context.rows.every((row) => test(row, context)) ? undefined : reason);
}

/** The same action with further reasons to be blocked. */
export function alsoBlocked<Item = AnyRow>(
  action: Action<NoInfer<Item>>,
  ...obstacles: Obstacle<Item>[]
): Action<Item> {
  return {
    ...action,
    blocked: (context) => [action.blocked?.(context), ...obstacles.map((obstacle) => obstacle(context))].find(Boolean),
  };
}
