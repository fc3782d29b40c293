import type { FieldMap, FieldMetadata } from '@contract/api/metadata';
import type { Viewer } from '@store/viewer';
import { allows } from '../../registry/access';
import type { Translate } from '../../text/useText';
import type { ListDefinition } from '../definition';

export interface FilterChoice {
  value: string;
  label: string;
}

export interface Filter {
  key: string;
  label: string;
  /** Without choices it takes typed text. */
  choices?: FilterChoice[];
}

/** The key that leaves out what a filter matches, on a server with the `logExplorer` extension. */
export const negated = (key: string): string => `${key}__not`;

export const withoutNegation = (key: string): string => key.replace(/__not$/, '');

function choicesOf({ type, choices }: FieldMetadata, t: Translate): FilterChoice[] | undefined {
  if (type === 'boolean')
    return [
      { value: 'true', label: t('yes') },
      { value: 'false', label: t('no') },
    ];
  // A core reads a boolean choice only as Python spells it.
  return choices?.map(({ value, display_name }) => ({
    value: typeof value === 'boolean' ? (value ? 'True' : 'False') : String(value),
    label: display_name,
  }));
}

/** The list's own filters, then those that the server's metadata announces. No other is ever offered. */
export function offeredFilters(
  { filters = [], hiddenFilters = [] }: ListDefinition,
  fields: FieldMap,
  viewer: Viewer,
  t: Translate,
): Filter[] {
  const own = filters
    .filter(({ access }) => allows(access, viewer))
    .map(({ key, title, choices }) => ({
      key,
      label: t(title),
      choices: choices?.map((choice) => ({ value: choice.value, label: t(choice.title) })),
    }));
  const announced = Object.entries(fields)
    .filter(([key, { filter }]) => filter && !hiddenFilters.includes(key) && !own.some((each) => each.key === key))
    .map(([key, field]) => ({ key, label: field.label ?? key, choices: choicesOf(field, t) }));
  // The id comes last, as it is the least likely to be meant.
  return [...own, ...announced].sort((left, right) => Number(left.key === 'id') - Number(right.key === 'id'));
}
