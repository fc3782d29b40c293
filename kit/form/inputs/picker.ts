import { useEffect, useEffectEvent } from 'react';
import { nameOf, type ResourceName, type RowOf } from '@contract/endpoints';
import { type Row, valueText } from '@contract/api/json';
import { usePage, useRecords } from '@store/hooks';
import type { Source } from '@store/send';
import { useText } from '../../text/useText';
import type { Tools } from '../../ui/useTools';
import { useFresh } from '../useFresh';

/** How records of one kind are found and named. */
export interface Picker {
  source: Source;
  label?(row: Row): string;
  /** The field whose value is stored, where that is not the id. Such a value is its own label. */
  valueField?: string;
  /** Names by id, for a collection that cannot be asked about ids. */
  labels?: ReadonlyMap<string, string>;
  /** A richer way to choose, such as a dialog with a tree. Resolves with the new ids, or undefined when called off. */
  browse?: (ids: readonly string[], tools: Tools) => Promise<string[] | undefined>;
}

/** A picker whose label reads the fields of its resource. */
export const pickerOf = <Name extends ResourceName>(
  source: Source<Name>,
  label: (row: RowOf<Name>) => string,
): Picker => ({ source, label });

export const valueOfRow = (picker: Picker, row: Row): string => valueText(row[picker.valueField ?? 'id']);

export const labelOfRow = (picker: Picker, row: Row): string =>
  picker.label?.(row) ?? nameOf(picker.source.resource, row);

/**
 * Labels for stored values. They are for display alone: a value whose label is late or missing stays in the form.
 * Undefined means that the label is still on its way.
 */
export function useLabels(
  picker: Picker,
  values: readonly string[],
  known?: ReadonlyMap<string, string>,
): (value: string) => string | undefined {
  const t = useText();
  const knownLabel = (value: string): string | undefined => known?.get(value) ?? picker.labels?.get(value);
  const wanted = picker.valueField ? [] : values.filter((value) => knownLabel(value) === undefined);
  const records = useRecords(picker.source, wanted);
  return (value) => {
    const row = records.data?.find((each) => valueOfRow(picker, each) === value);
    const label = knownLabel(value) ?? (row && labelOfRow(picker, row));
    if (label !== undefined) return label;
    if (picker.valueField !== undefined || records.error !== undefined) return value;
    return records.isCurrent ? t('form.missingRecord') : undefined;
  };
}

/** Asks the server afresh, since a cached "only one" may be out of date. */
export function useOnlyChoice(picker: Picker, onOnlyChoice: ((value: string) => void) | undefined): void {
  const { resource, parameters } = picker.source;
  const isWanted = onOnlyChoice !== undefined;
  const page = useFresh(usePage({ resource, parameters: { ...parameters, limit: 2 } }, isWanted));
  const [first, second] = page?.results ?? [];
  const only = first && !second ? valueOfRow(picker, first) : undefined;
  const take = useEffectEvent((value: string) => onOnlyChoice?.(value));
  useEffect(() => {
    if (only !== undefined) take(only);
  }, [only]);
}
