import { makeStyles } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { valueText } from '@contract/api/json';
import { instantOf } from '../../text/dates';
import { spanText } from '../../text/spans';
import { useLanguage, useText } from '../../text/useText';
import type { InputProps } from '../definition';
import { Radios } from './choiceInputs';
import { DateTimeInput } from './textInputs';

const DAY = 24 * 60 * 60 * 1000;
const OFFERED_DAYS = [1, 7, 30, 90, 365];
/** The API wants a date, and seventy years is what a core means by none. */
const ENDLESS_DAYS = 70 * 365;

const useStyles = makeStyles({ stack: { display: 'grid', gap: '4px' } });

const inDays = (days: number): string => new Date(Date.now() + days * DAY).toISOString();

function choiceOf(value: string): number | 'date' {
  const days = (new Date(instantOf(value) ?? value).getTime() - Date.now()) / DAY;
  if (days > 50 * 365) return ENDLESS_DAYS;
  return OFFERED_DAYS.find((offered) => Math.abs(offered - days) < 0.01) ?? 'date';
}

function NewLifetime(props: InputProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const [choice, setChoice] = useState(() => choiceOf(valueText(props.value)));
  const choices = [
    ...OFFERED_DAYS.map((days) => ({ value: days, display_name: spanText(days * DAY, language) })),
    { value: 'date', display_name: t('form.untilDate') },
    { value: ENDLESS_DAYS, display_name: t('form.noEnd') },
  ];
  return (
    <div className={styles.stack}>
      <Radios
        {...props}
        control={{ 'aria-labelledby': props.control['aria-labelledby'] }}
        metadata={{ type: 'choice', choices }}
        value={choice}
        onChange={(chosen) => {
          setChoice(typeof chosen === 'number' ? chosen : 'date');
          if (typeof chosen === 'number') props.onChange(inDays(chosen));
          else if (choice === ENDLESS_DAYS) props.onChange(null);
        }}
      />
      {choice !== ENDLESS_DAYS && (
        <DateTimeInput
          {...props}
          onChange={(value) => {
            setChoice('date');
            props.onChange(value);
          }}
        />
      )}
    </div>
  );
}

function LifetimeInput(props: InputProps): ReactNode {
  return props.state.record ? <DateTimeInput {...props} /> : <NewLifetime {...props} />;
}

/** Asks how long a new record lasts. It is required, since a server takes a missing date for seventy years. */
export function lifetimeField(days: number): {
  field: 'date_expired';
  input: typeof LifetimeInput;
  initial: () => string;
  required: (state: { record?: unknown }) => boolean;
} {
  return {
    field: 'date_expired',
    input: LifetimeInput,
    initial: () => inDays(days),
    required: ({ record }) => !record,
  };
}
