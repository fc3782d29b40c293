import { Checkbox, makeStyles } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Period } from '@contract/settings/cleaning';
import type { InputProps } from '@kit/form/definition';
import { NumberInput } from '@kit/form/inputs/textInputs';
import { useText } from '@kit/text/useText';
import { WaitingNote } from './WaitingNote';

const useStyles = makeStyles({ row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px' } });

/** A number of days, or for ever, which is sent as the highest number that the server takes. */
export function PeriodInput({ period, ...props }: InputProps & { period: Period }): ReactNode {
  const { value, onChange, metadata, isDisabled, control } = props;
  const t = useText();
  // Digits must not vanish under the cursor when they happen to reach the highest number.
  const [isTyped, setTyped] = useState(false);
  const isForEver = value === metadata.max_value;
  return (
    <div className={useStyles().row} role="group" aria-labelledby={control['aria-labelledby']}>
      <NumberInput
        {...props}
        value={isForEver && !isTyped ? undefined : value}
        onChange={(days) => {
          setTyped(true);
          onChange(days);
        }}
      />
      <Checkbox
        label={t('settings:cleaning.forEver')}
        checked={isForEver}
        disabled={isDisabled}
        onChange={(_, { checked }) => {
          setTyped(false);
          onChange(checked ? (metadata.max_value ?? '') : '');
          if (!checked) document.getElementById(control.id ?? '')?.focus();
        }}
      />
      <WaitingNote period={period} />
    </div>
  );
}
