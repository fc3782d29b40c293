import type { ReactNode } from 'react';
import type { FieldPath } from '@contract/api/fieldPaths';
import type { Row } from '@contract/api/json';
import type { ResourceName, RowOf } from '@contract/endpoints';
import type { CoreLookup, CoreService } from '@contract/settings/publicSettings';
import type { Send, Source } from '@store/send';
import type { Viewer } from '@store/viewer';
import type { Action } from '../actions/action';
import type { Access } from '../registry/access';
import type { MessageKey } from '../text/useText';
import type { ComputedCell, ShownField } from '../values/formatter';

export interface Column<Item = Row, Path = FieldPath<Item>> extends ShownField<Item, Path> {
  /** On a server without this the column would be empty or all the same, and so starts hidden. */
  filledBy?: CoreLookup | CoreService;
}

export type ComputedColumn<Item = Row> = Column<Item, string> & ComputedCell<Item>;

export type Columns<Item = Row> = readonly (FieldPath<Item> | Column<Item> | ComputedColumn<Item>)[];

/** A filter that the server takes although its metadata does not say so. */
export interface ExtraFilter {
  key: string;
  /** Its name on the wire, where the page's own query already uses that name for something else. */
  parameter?: string;
  title: MessageKey;
  choices?: readonly { value: string; title: MessageKey }[];
  access?: Access;
}

export interface Named {
  /** What the filter holds once this is chosen. */
  value: string;
  label: string;
  /** The record has since been renamed, or is gone. */
  isFormer?: boolean;
}

export interface NameReading {
  /** What to send. Absent where the text names no record, or several that the server cannot take together. */
  parameter?: string;
  /** For the tag, where the text itself would tell a person nothing. */
  label?: string;
  /** Records that the text fits, but that the list does not show. */
  others: readonly Named[];
}

/** A filter whose text names a record, in any of the ways that people know it by. */
export interface NameFilter {
  /** Tells its answers from those of other filters. */
  id: string;
  complete(text: string, send: Send, viewer: Viewer): Promise<Named[]>;
  read(text: string, send: Send, viewer: Viewer): Promise<NameReading>;
  /** Whether the server takes the text as typed, so that the rows need not wait for `read`. */
  isUnderstood(viewer: Viewer): boolean;
}

export interface ListDefinition<Item = Row> {
  /** The key of its column settings in `tableConfig`. Released ids never change. */
  id: string;
  /** Visible at first. The first one names the row, and cannot be hidden. */
  columns: Columns<Item>;
  /** Offered in the column settings. */
  more?: Columns<Item>;
  /** Further columns that cannot be hidden. */
  locked?: readonly FieldPath<Item>[];
  filters?: readonly ExtraFilter[];
  /** By the key of the filter. */
  nameFilters?: Readonly<Record<string, NameFilter>>;
  /** Filters in the metadata that are of no use to a person, such as ids of related records. */
  hiddenFilters?: readonly string[];
  /** The filter that takes free text, where the server has no `search`. False offers no free text. */
  searchAs?: string | false;
  /** Tags that the list starts with, and that can be removed. */
  initialFilters?: Readonly<Record<string, string>>;
  /** What a row unfolds to. */
  expanded?: (props: { row: Item }) => ReactNode;
  /** Highlights a row. A cell has to say why in words too. */
  isMarked?: (row: Item) => boolean;
  /** Gives the list a date range, by default this many days back. `Infinity` leaves its start open. */
  days?: number;
  /** False where the server cannot count the rows over time. */
  hasHistogram?: false;
  /** Keys of the page's query that the page itself reads, and that are no filters. */
  pageParameters?: readonly string[];
  actions?: readonly Action<Item>[];
  /** What to say when there is nothing to list. */
  empty?: MessageKey;
  /** A next step of its own for when there are no rows, with or without a search. */
  offer?: (props: { search: string | undefined }) => ReactNode;
}

/** The part of a definition that says nothing of the rows. */
export type Filtering = Omit<ListDefinition, 'columns' | 'more' | 'locked' | 'expanded' | 'isMarked' | 'actions'>;

export interface ListOptions<Name extends ResourceName = ResourceName> {
  /** The collection. Its parameters go with every call, also those about one row. */
  source: Source<Name>;
  definition: NoInfer<ListDefinition<RowOf<Name>>>;
  /** Narrows what is listed, for instance to the node that is picked in a tree. */
  subset?: Source;
  /** The resource whose screens show these rows, where that is not the source's own. */
  screens?: ResourceName;
  /** Makes the list a picker. Its owner has this key from `useTableKey`, and reads the ticks by it. */
  picker?: string;
}

export const YES_OR_NO: ExtraFilter['choices'] = [
  { value: '1', title: 'yes' },
  { value: '0', title: 'no' },
];
