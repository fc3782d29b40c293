import { isBlank, textOf } from '@contract/json';
import { nextRuns } from '@contract/schedule';
import type { FormField, FormGroup, FormState } from '../definition';
import { NumberInput } from '../inputs/textInputs';
import { CronInput } from './CronInput';

/** The switch, the cron expression and the hours. The page's feature has to list the `schedule` texts. */
export function scheduleFields(isPeriodic = 'is_periodic', crontab = 'crontab', interval = 'interval'): FormField[] {
  const when = ({ values }: FormState): boolean => values[isPeriodic] === true;
  return [
    { field: isPeriodic, title: 'schedule:isPeriodic' },
    {
      field: crontab,
      title: 'schedule:crontab',
      hint: 'schedule:crontabHint',
      input: CronInput,
      when,
      validate: (value) => (nextRuns(textOf(value), Date.now(), 1) ? undefined : 'schedule:invalid'),
    },
    {
      field: interval,
      title: 'schedule:interval',
      hint: ({ values }) => (isBlank(values[crontab]) ? undefined : 'schedule:cronWins'),
      input: NumberInput,
      when,
      required: ({ values }) => isBlank(values[crontab]),
    },
  ];
}

export const scheduleGroup: FormGroup = { title: 'schedule:title', fields: scheduleFields() };
