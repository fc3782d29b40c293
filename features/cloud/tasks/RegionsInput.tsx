import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { type ReactNode, useState } from 'react';
import { isRegionName } from '@contract/assets/cloud';
import type { SyncTaskRow } from '@contract/endpoints/cloud';
import type { InputProps } from '@kit/form/definition';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { Chip } from '@kit/ui/Chip';
import { ComboInput, type ComboOption } from '@kit/ui/ComboInput';
import { useOperation } from '@store/hooks';

/**
 * The provider is asked only once the list is opened, so that merely editing a task dials nothing. A region that it
 * does not list can be typed, since a key may be allowed to read instances and not regions.
 */
export function RegionsInput({ value, onChange, control, state }: InputProps<string[], SyncTaskRow>): ReactNode {
  const t = useText();
  const [text, setText] = useState('');
  const [wasOpened, setOpened] = useState(false);
  const account = state.values.account ?? '';
  const { data, isCurrent, error } = useOperation('cloudRegions', { account_id: account }, wasOpened && account !== '');
  const regions = (isCurrent && data?.regions) || [];
  const chosen = value ?? [];
  const without = (id: string | undefined): void => onChange(chosen.filter((each) => each !== id));
  const typed = text.trim().toLowerCase();
  const options: ComboOption[] = regions
    .filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(typed))
    .map(({ id, name }) => ({ key: id, label: name, isChosen: chosen.includes(id) }));
  const isStale = account !== '' && !isCurrent && !error;
  if (account && !isStale && options.length === 0 && isRegionName(typed))
    options.push({ key: typed, label: t('cloud:useRegion', { region: typed }), isChosen: chosen.includes(typed) });
  const note = (): string | undefined => {
    if (!account) return t('cloud:accountFirst');
    if (error) return `${t('cloud:typeRegion')} ${describeError(error, t)}`;
    return isCurrent ? (options.length === 0 ? t('noMatches') : undefined) : t('loading');
  };
  return (
    <ComboInput
      text={text}
      onText={setText}
      options={options}
      isStale={isStale}
      note={note()}
      onOpenChange={(isOpen) => isOpen && setOpened(true)}
      onPick={({ key, isChosen }) => {
        if (!isChosen) onChange([...chosen, key]);
        else if (text === '') without(key);
        setText('');
        return text === '';
      }}
      onErase={() => without(chosen.at(-1))}
      before={chosen.map((id) => (
        <Chip
          key={id}
          text={regions.find((region) => region.id === id)?.name ?? id}
          isTabStop={false}
          onRemove={() => without(id)}
        />
      ))}
      after={<ChevronDownRegular />}
      input={{ ...control, onBlur: () => setText('') }}
    />
  );
}
