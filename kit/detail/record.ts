import { createContext, useContext } from 'react';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import type { Source } from '@store/send';

export interface ShownRecord {
  source: Source;
  id: string;
  record: Row;
  fields: FieldMap | undefined;
}

export const RecordContext = createContext<ShownRecord | undefined>(undefined);

/** The record of the detail page that a tab or card is in. */
export function useShownRecord(): ShownRecord {
  const shown = useContext(RecordContext);
  if (!shown) throw new Error('This belongs inside a detail page');
  return shown;
}
