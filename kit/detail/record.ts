import { createContext, type ReactNode, useContext } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { FieldMap } from '@contract/api/metadata';
import type { Source } from '@store/send';

export interface ShownRecord<Item = AnyRow> {
  source: Source;
  id: string;
  record: Item;
  fields: FieldMap | undefined;
}

/** A tab or a card of a detail page. `Item` is what it reads of the record. */
export type RecordPart<Item = AnyRow> = { render(shown: ShownRecord<Item>): ReactNode }['render'];

export const RecordContext = createContext<ShownRecord | undefined>(undefined);

/** For what lies deep inside a tab or a card, which get the record itself as their props. */
export function useShownRecord(): ShownRecord {
  const shown = useContext(RecordContext);
  if (!shown) throw new Error('This belongs inside a detail page');
  return shown;
}
