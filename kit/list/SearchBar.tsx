import { makeStyles } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { type ReactNode, type RefObject, useState } from 'react';
import { Keys } from '../commands/Keys';
import { type Translate, useText } from '../text/useText';
import { Chip } from '../ui/Chip';
import { ComboInput, type ComboOption } from '../ui/ComboInput';
import type { Filter } from './filters';
import type { List } from './useList';

const useStyles = makeStyles({ bar: { flex: '1 1 260px', maxWidth: '640px' }, icon: { fontSize: '16px' } });

/** Sets the filter to the value, or without one asks for its value next. */
interface Suggestion extends ComboOption {
  filter: Filter;
  value?: string;
}

function suggest(text: string, pending: Filter | undefined, { filters, definition }: List, t: Translate): Suggestion[] {
  const matches = (label: string): boolean => label.toLowerCase().includes(text.toLowerCase());
  const valuesOf = (filter: Filter): Suggestion[] =>
    (filter.choices?.filter(({ label }) => matches(label)) ?? (text ? [{ value: text, label: text }] : [])).map(
      ({ value, label }) => ({
        key: `${filter.key}=${value}`,
        label:
          filter.key === 'search' ? t('list.searchFor', { text }) : t('pair', { name: filter.label, value: label }),
        filter,
        value,
      }),
    );
  if (pending) return valuesOf(pending);
  const keys = filters
    .filter(({ label }) => matches(label))
    .map((filter) => ({ key: filter.key, label: t('list.filterBy', { name: filter.label }), filter }));
  return text
    ? [
        ...(definition.searchAs === false ? [] : valuesOf({ key: 'search', label: '' })),
        ...keys,
        ...filters.flatMap(valuesOf),
      ]
    : keys;
}

interface SearchBarProps {
  list: List;
  inputRef: RefObject<HTMLInputElement | null>;
  /** Hands the keyboard back to the rows. */
  onLeave: () => void;
}

/** Each filter is a tag. There is one for each key, and a new one replaces the old. */
export function SearchBar({ list, inputRef, onLeave }: SearchBarProps): ReactNode {
  const { view, filters, change } = list;
  const styles = useStyles();
  const t = useText();
  const [text, setText] = useState('');
  const [pending, setPending] = useState<Filter>();

  const pick = ({ filter, value }: Suggestion): boolean => {
    setText('');
    setPending(value === undefined ? filter : undefined);
    if (value !== undefined) change({ [filter.key]: value });
    return value === undefined;
  };
  const erase = (): void => {
    const last = Object.keys(view.filters).at(-1);
    if (pending) setPending(undefined);
    else if (last) change({ [last]: undefined });
  };
  const tags = Object.entries(view.filters).map(([key, value]) => {
    const filter = filters.find((each) => each.key === key);
    const shown = filter?.choices?.find((choice) => choice.value === value)?.label ?? value;
    const edit = (): void => {
      setPending(filter);
      setText(value);
      change({ [key]: undefined });
      inputRef.current?.click();
      inputRef.current?.focus();
    };
    return (
      <Chip
        key={key}
        text={key === 'search' ? value : t('pair', { name: filter?.label ?? key, value: shown })}
        onEdit={filter?.choices ? undefined : edit}
        onRemove={() => change({ [key]: undefined })}
      />
    );
  });
  const options = suggest(text.trim(), pending, list, t);
  if (list.definition.searchAs === false && filters.length === 0) return null;

  return (
    <ComboInput
      className={styles.bar}
      text={text}
      onText={setText}
      options={options}
      note={options.length === 0 ? t(pending?.choices ? 'noMatches' : 'list.typeValue') : undefined}
      onPick={pick}
      onErase={erase}
      onEscape={onLeave}
      before={
        <>
          <SearchRegular className={styles.icon} />
          {tags}
          {pending && <Chip text={t('pair', { name: pending.label, value: '' })} />}
        </>
      }
      after={<Keys keys="/" />}
      input={{
        ref: inputRef,
        'aria-label': t('list.search'),
        placeholder: tags.length === 0 && !pending ? t('list.search') : undefined,
      }}
    />
  );
}
