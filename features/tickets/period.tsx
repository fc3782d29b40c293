import type { ReactNode } from 'react';
import { HOUR } from '@contract/tickets/limits';
import type { FormState, InputComponent } from '@kit/form/definition';
import { Radios } from '@kit/form/inputs/choiceInputs';
import { spanText } from '@kit/text/spans';
import { type MessageKey, useLanguage, useText } from '@kit/text/useText';

/** In hours. */
export const PERIODS = [1, 8, 24, 7 * 24];

export const OTHER_PERIOD = 'other';

/** A choice of some hours, or of something else that is called `otherTitle`. */
export function periodInput(hoursFor: (state: FormState) => number[], otherTitle: MessageKey): InputComponent {
  return function PeriodInput(props): ReactNode {
    const t = useText();
    const language = useLanguage();
    const choices = [
      ...hoursFor(props.state).map((hours) => ({ value: hours, display_name: spanText(hours * HOUR, language) })),
      { value: OTHER_PERIOD, display_name: t(otherTitle) },
    ];
    return <Radios {...props} metadata={{ type: 'choice', choices }} />;
  };
}
