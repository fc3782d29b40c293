import { makeStyles } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { type ClipboardEvent, type ReactNode, type RefObject, useState } from 'react';
import { keyOf } from '@contract/endpoints';
import { Keys } from '../../commands/Keys';
import type { Translate } from '../../text/useText';
import { Chip } from '../../ui/Chip';
import { ComboInput } from '../../ui/ComboInput';
import { splitPasted } from '../../ui/splitPasted';
import { useTools } from '../../ui/useTools';
import { type Filter, negated } from './filters';
import { packIds, PASTED_KEY, unpackIds } from './pastedIds';
import { suggest, type Suggestion, type Suggestions, valuesOf } from './suggestions';
import type { ListParts } from '../useListActions';
import { useNameCompletions } from './useNameCompletions';
import { useClock } from '../../text/clock';

const useStyles = makeStyles({ bar: { flex: '1 1 260px', maxWidth: '640px' }, icon: { fontSize: '16px' } });

function tagText(key: string, value: string, filter: Filter | undefined, t: Translate): string {
  if (key === 'search') return value;
  if (key === PASTED_KEY) return t('paste.tag', { count: unpackIds(value)?.split(',').length ?? 0 });
  const shown = filter?.choices?.find((choice) => choice.value === value)?.label ?? value;
  return t(filter && key !== filter.key ? 'query.negated' : 'pair', { name: filter?.label ?? key, value: shown });
}

/** A link picks rows by an id such as `user_id`. The tag gives the name that those rows hold beside it. */
function recordTagText(key: string, id: string, { found, schema }: ListParts, t: Translate): string | undefined {
  const field = key.replace(/_id$/, '');
  const name = field === key ? undefined : found.rows.find((row) => row[key] === id)?.[field];
  return typeof name === 'string' ? t('pair', { name: schema.titleOf({ field }), value: name }) : undefined;
}

interface SearchBarProps extends ListParts {
  inputRef: RefObject<HTMLInputElement | null>;
  /** Hands the keyboard back to the rows. */
  onLeave?: () => void;
}

/** Each filter is a tag. There is one for each key, and a new one replaces the old. */
export function SearchBar({ inputRef, onLeave, ...parts }: SearchBarProps): ReactNode {
  const { source, definition } = parts.options;
  const { view, change } = parts.viewing;
  const { filters, canNegate, takesIds } = parts.schema;
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const [text, setText] = useState('');
  const [pending, setPending] = useState<Filter>();

  const pick = (suggestion: Suggestion): boolean => {
    setText(suggestion.text ?? '');
    setPending(suggestion.pending);
    if (suggestion.changes) change(suggestion.changes);
    return !suggestion.changes;
  };
  const erase = (): void => {
    const last = Object.keys(view.filters).at(-1);
    if (pending) setPending(undefined);
    else if (last) change({ [last]: undefined });
  };
  const filterByNames = async (names: string[]): Promise<void> => {
    const { findPasted, nameMisses } = await import('../../ui/pastedNames');
    const found = await findPasted(names, { ...source, searchAs: definition.searchAs || undefined }, tools);
    if (!found) return;
    const ids = new Set([...found.values()].flat().map((row) => keyOf(source.resource, row)));
    if (ids.size > 0) change({ [PASTED_KEY]: packIds([...ids]) });
    nameMisses(
      names.filter((name) => !found.get(name)?.length),
      'paste.notFound',
      tools,
    );
  };
  const paste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData.getData('text');
    const names = splitPasted(pasted);
    // Where a column cannot be used, a comma is just part of the text.
    if (names.length < 2 || (!takesIds && !/\n/.test(pasted.trim()))) return;
    event.preventDefault();
    setPending(undefined);
    if (takesIds) filterByNames(names).catch(tools.reportFailure);
    else tools.notify({ intent: 'info', text: t('paste.oneAtATime') });
  };
  const tags = Object.entries(view.filters).map(([key, value]) => {
    const filter = filters.find((each) => each.key === key || negated(each.key) === key);
    const edit = (): void => {
      setPending(filter && { ...filter, key });
      setText(value);
      change({ [key]: undefined });
      inputRef.current?.click();
      inputRef.current?.focus();
    };
    return (
      <Chip
        key={key}
        text={
          (filter ? undefined : recordTagText(key, value, parts, t)) ??
          tagText(key, parts.found.readings[key]?.label ?? value, filter, t)
        }
        onEdit={filter?.choices || key === PASTED_KEY ? undefined : edit}
        onRemove={() => change({ [key]: undefined })}
      />
    );
  });
  const canSearch = definition.searchAs !== false;
  const names = useNameCompletions(definition, filters, text, pending);
  const clock = useClock(view.range !== undefined);
  const { options: ownOptions, fault }: Suggestions = pending
    ? { options: valuesOf(pending, text.trim(), t) }
    : suggest(text, { filters, range: view.range, canNegate, canSearch, now: clock?.() }, t);
  const options = [...ownOptions, ...names];
  if (!canSearch && filters.length === 0) return null;

  return (
    <ComboInput
      className={styles.bar}
      text={text}
      onText={setText}
      options={options}
      note={options.length === 0 ? (fault ?? t(pending?.choices ? 'noMatches' : 'list.typeValue')) : undefined}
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
        'aria-invalid': fault !== undefined && options.length === 0,
        placeholder:
          tags.length === 0 && !pending ? t(filters.length > 1 ? 'query.placeholder' : 'list.search') : undefined,
        onPaste: paste,
      }}
    />
  );
}
