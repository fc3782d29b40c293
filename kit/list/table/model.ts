import { createContext, type ReactNode, useContext } from 'react';
import type { Parameters } from '@contract/api/http';
import type { Command } from '../../commands/commandRegistry';
import type { Arrangement } from '../columns/arrangement';
import type { FilterChoice } from '../search/filters';

export interface TableColumn<Item = unknown> extends Arrangement {
  label: string;
  /** Its control is what Enter uses, on a cell that has none of its own. */
  namesRow: boolean;
  isSortable: boolean;
  /** Makes its header a filter. */
  choices?: readonly FilterChoice[];
  render(row: Item): ReactNode;
  /** What a copy holds. */
  text(row: Item): string;
}

/** What stays the same while rows come and go. Every cell reads it, so it has to keep its identity. */
export interface TableShape<Item = unknown> {
  /** The key of its settings in `tableConfig`. */
  id: string;
  /** The key of its view, cursor and ticks in the store. */
  table: string;
  /** In the user's order, hidden ones too. */
  columns: readonly TableColumn<Item>[];
  keyOf(row: Item): string;
  nameOf(row: Item): string;
  /** What a row unfolds to. */
  unfold?(row: Item): ReactNode;
  isMarked?(row: Item): boolean;
}

/** `first` is enough to fill a row's cell: its first three. `bulk` are those that work on several rows. */
export type WantedCommands = 'all' | 'first' | 'bulk';

/** What the table shows just now. */
export interface TableContent<Item = unknown> {
  rows: readonly Item[];
  order: string | undefined;
  filters: Readonly<Record<string, string>>;
  changeView(changes: Parameters): void;
  commandsFor?(rows: readonly Item[], wanted: WantedCommands): readonly Command[];
}

/** The plain table, or the grid that follows it. */
export interface Surface {
  /** The header's row is -1. */
  focusCell(index: number, field: string): void;
  firstRowInSight(): number;
}

/** A row's `row-id` in the page. The grid would escape some characters of it, so it is given none of those. */
export const rowIdOf = (shape: TableShape, row: unknown): string =>
  shape.keyOf(row).replace(/[%&<>"']/g, (character) => `%${character.charCodeAt(0)}`);

// The grid renders its cells through portals, so they read these and update without its help.
export const ShapeContext = createContext<TableShape | undefined>(undefined);
export const ContentContext = createContext<TableContent | undefined>(undefined);

export function useShape(): TableShape {
  const shape = useContext(ShapeContext);
  if (!shape) throw new Error('A part of a table is outside it');
  return shape;
}

export function useContent(): TableContent {
  const content = useContext(ContentContext);
  if (!content) throw new Error('A part of a table is outside it');
  return content;
}
