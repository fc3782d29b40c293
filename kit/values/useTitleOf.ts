import { useCallback } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { fieldAt, type FieldMap } from '@contract/api/metadata';
import { useTitles } from '@store/hooks';
import { titleIn } from '@store/titles';
import { useText } from '../text/useText';
import type { ShownField } from './formatter';

export type TitleOf = (shown: Pick<ShownField, 'field' | 'title'>) => string;

/** The heading of a column or a fact. It has one too where the server does not describe the field. */
export function useTitleOf(resource: ResourceName, fields: FieldMap | undefined): TitleOf {
  const t = useText();
  const titles = useTitles(resource);
  return useCallback(
    ({ field, title }) =>
      title ? t(title) : (fieldAt(fields, field)?.label ?? (titles && titleIn(titles, field)) ?? field),
    [fields, t, titles],
  );
}
