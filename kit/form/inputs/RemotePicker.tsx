import { Button, Link } from '@fluentui/react-components';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { TableSearchRegular } from '@fluentui/react-icons/svg/table-search';
import { type ClipboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import { describeError } from '../../text/describeError';
import { Chip } from '../../ui/Chip';
import { ComboInput, type ComboOption } from '../../ui/ComboInput';
import { splitPasted } from '../../ui/splitPasted';
import { useRecordSearch } from '../../ui/useRecordSearch';
import { useTools } from '../../ui/useTools';
import type { ControlAttributes, FormState, InputComponent } from '../definition';
import { labelOfRow, type Picker, useLabels, useOnlyChoice, valueOfRow } from './picker';

const CHIPS_PER_STEP = 30;

interface RemotePickerProps {
  picker: Picker;
  values: readonly string[];
  onChange: (values: string[]) => void;
  isMultiple: boolean;
  /** Whether the last value can be taken away. */
  isClearable?: boolean;
  isDisabled?: boolean;
  /** Records that are not offered, such as a relation's present members. */
  excluded?: readonly string[];
  /** Hears of the one record, where there is no other. */
  onOnlyChoice?: (value: string) => void;
  control: ControlAttributes & { 'aria-label'?: string; placeholder?: string };
}

export function RemotePicker({
  picker,
  values,
  onChange,
  isMultiple,
  isClearable = true,
  isDisabled,
  excluded = [],
  onOnlyChoice,
  control,
}: RemotePickerProps): ReactNode {
  const tools = useTools();
  const { t } = tools;
  // The user may go on picking while a paste is being looked up.
  const latest = useRef({ values, onChange });
  useLayoutEffect(() => void (latest.current = { values, onChange }));
  const [text, setText] = useState('');
  const [isOpen, setOpen] = useState(false);
  const [pickedLabels, setPickedLabels] = useState<ReadonlyMap<string, string>>(new Map());
  const [chipCount, setChipCount] = useState(CHIPS_PER_STEP);
  const search = useRecordSearch(picker.source, text, isOpen);
  // The newest values are the ones shown, so that a pick is always seen to land.
  const shown = values.slice(-chipCount);
  const labelOf = useLabels(picker, shown, pickedLabels);
  useOnlyChoice(picker, onOnlyChoice);

  const options = search.rows
    .map((row): ComboOption => ({
      key: valueOfRow(picker, row),
      label: labelOfRow(picker, row),
      isChosen: values.includes(valueOfRow(picker, row)),
    }))
    .filter(({ key }) => !excluded.includes(key));
  const remove =
    isDisabled || !isClearable
      ? undefined
      : (value: string | undefined): void => onChange(values.filter((each) => each !== value));
  const pick = ({ key, label, isChosen }: ComboOption): boolean => {
    setPickedLabels(new Map([...pickedLabels, [key, label]]));
    if (!isMultiple) onChange([key]);
    else if (!isChosen) onChange([...values, key]);
    // Typing a member's name again means to have it, not to drop it.
    else if (text === '') remove?.(key);
    setText('');
    return isMultiple && text === '';
  };
  const pickNames = async (names: string[]): Promise<void> => {
    const { findPasted, nameMisses } = await import('../../ui/pastedNames');
    const found = await findPasted(names, picker.source, tools);
    if (!found) return;
    const counted = (test: (count: number) => boolean): string[] =>
      names.filter((name) => test(found.get(name)?.length ?? 0));
    // An address that several hosts share picks none of them: the user may mean just one.
    const rows = [...found.values()].filter((namesakes) => namesakes.length === 1).flat();
    setPickedLabels(
      (labels) =>
        new Map([...labels, ...rows.map((row) => [valueOfRow(picker, row), labelOfRow(picker, row)] as const)]),
    );
    const picked = rows.map((row) => valueOfRow(picker, row)).filter((value) => !excluded.includes(value));
    latest.current.onChange([...new Set([...latest.current.values, ...picked])]);
    nameMisses(
      counted((count) => count === 0),
      'paste.notFound',
      tools,
    );
    nameMisses(
      counted((count) => count > 1),
      'paste.ambiguous',
      tools,
    );
  };
  const paste = (event: ClipboardEvent): void => {
    const names = splitPasted(event.clipboardData.getData('text'));
    if (!isMultiple || names.length < 2) return;
    event.preventDefault();
    void pickNames(names);
  };
  const browse = async (): Promise<void> => {
    const chosen = await picker.browse?.(values, tools);
    if (chosen) onChange(chosen.filter((value) => !excluded.includes(value)));
  };

  return (
    <ComboInput
      text={text}
      onText={setText}
      options={options}
      isStale={search.isStale}
      note={
        search.error
          ? describeError(search.error, t)
          : search.isStale || search.hasMore
            ? t('loading')
            : options.length === 0
              ? t('noMatches')
              : undefined
      }
      onPick={pick}
      onOpenChange={setOpen}
      onEndReached={search.loadMore}
      onErase={() => remove?.(values.at(-1))}
      before={
        <>
          {values.length > shown.length && (
            <Link tabIndex={-1} onClick={() => setChipCount(chipCount + CHIPS_PER_STEP)}>
              {t('andMore', { count: values.length - shown.length })}
            </Link>
          )}
          {shown.map((value) => (
            <Chip
              key={value}
              text={labelOf(value) ?? '…'}
              isTabStop={false}
              onRemove={remove && (() => remove(value))}
            />
          ))}
        </>
      }
      after={
        picker.browse && isMultiple ? (
          <Button
            appearance="subtle"
            size="small"
            icon={<TableSearchRegular />}
            aria-label={t('form.browse')}
            title={t('form.browse')}
            disabled={isDisabled}
            onClick={() => void browse()}
          />
        ) : (
          <ChevronDownRegular />
        )
      }
      input={{ ...control, disabled: isDisabled, onBlur: () => setText(''), onPaste: paste }}
    />
  );
}

type PickerFor<Item> = Picker | ((state: FormState<Item>) => Picker);

const pickerIn = <Item,>(declared: PickerFor<Item>, state: FormState<Item>): Picker =>
  typeof declared === 'function' ? declared(state) : declared;

export function pickMany<Item = AnyRow>(declared: PickerFor<Item>): InputComponent<readonly string[], NoInfer<Item>> {
  return function ManyPicker({ value, onChange, onOnlyChoice, isDisabled, control, state }) {
    return (
      <RemotePicker
        picker={pickerIn(declared, state)}
        values={value ?? []}
        onChange={onChange}
        onOnlyChoice={onOnlyChoice && ((only) => onOnlyChoice([only]))}
        isMultiple
        isDisabled={isDisabled}
        control={control}
      />
    );
  };
}

export function pickOne<Item = AnyRow>(declared: PickerFor<Item>): InputComponent<string, NoInfer<Item>> {
  return function OnePicker({ value, onChange, onOnlyChoice, isDisabled, isRequired, control, state }) {
    const values = value ? [value] : [];
    return (
      <RemotePicker
        picker={pickerIn(declared, state)}
        values={values}
        onChange={([chosen]) => onChange(chosen ?? null)}
        onOnlyChoice={onOnlyChoice}
        isMultiple={false}
        isClearable={!isRequired}
        isDisabled={isDisabled}
        control={control}
      />
    );
  };
}
