import { type ReactNode, useState } from 'react';
import type { LoggedName } from '@contract/sessions/logs';
import type { ControlAttributes } from '@kit/form/definition';
import { useText } from '@kit/text/useText';
import { Chip } from '@kit/ui/Chip';
import { ComboInput } from '@kit/ui/ComboInput';
import { useSettledText } from '@kit/ui/useSettledText';
import { useOperation } from '@store/hooks';

interface NamesPickerProps {
  kind: 'users' | 'assets';
  names: readonly LoggedName[];
  onChange: (names: LoggedName[]) => void;
  control: ControlAttributes;
}

/** It offers whatever the logs can name, since an audit is often about somebody who has left. */
export function NamesPicker({ kind, names, onChange, control }: NamesPickerProps): ReactNode {
  const t = useText();
  const [text, setText] = useState('');
  const [isOpen, setOpen] = useState(false);
  const search = useSettledText(text.trim());
  const found = useOperation('loggedNames', { kind, search }, isOpen);
  const isStale = !found.error && (search !== text.trim() || !found.isCurrent);
  const without = (value: string | undefined): LoggedName[] => names.filter((name) => name.value !== value);
  const options = (found.data ?? []).map((name) => ({
    key: name.value,
    label: name.label,
    hint: name.is_former ? t('review:pack.former') : undefined,
    isChosen: names.some(({ value }) => value === name.value),
    name,
  }));
  return (
    <ComboInput
      text={text}
      onText={setText}
      options={options}
      isStale={isStale}
      note={isStale ? t('loading') : options.length === 0 ? t('noMatches') : undefined}
      onPick={({ name }) => {
        onChange([...without(name.value), name]);
        setText('');
      }}
      onOpenChange={setOpen}
      onErase={() => onChange(names.slice(0, -1))}
      before={names.map(({ value, label }) => (
        <Chip key={value} text={label} isTabStop={false} onRemove={() => onChange(without(value))} />
      ))}
      input={{
        ...control,
        placeholder: names.length > 0 ? undefined : t('review:pack.all'),
        onBlur: () => setText(''),
      }}
    />
  );
}
