import { isBlank, type Row, valueText } from '@contract/api/json';
import type { FormField, FormGroup, FormState } from '../definition';
import { NumberInput } from '../inputs/textInputs';
import { CronInput } from './CronInput';
import { hasStandardCron, runsOnServer } from './dialect';

interface ScheduleOptions<Path> {
  isPeriodic: Path;
  crontab: Path;
  interval: Path;
  /** Whether the server at hand runs this schedule by a cron expression alone. */
  needsCron?: (state: FormState) => boolean;
}

/** The switch, the cron expression and the hours. The page's feature has to list the `schedule` texts. */
export function scheduleFields<Path extends string>({
  isPeriodic,
  crontab,
  interval,
  needsCron = () => false,
}: ScheduleOptions<Path>): FormField<Row, Path>[] {
  const when = ({ values }: FormState): boolean => values[isPeriodic] === true;
  return [
    { field: isPeriodic, title: 'schedule:isPeriodic' },
    {
      field: crontab,
      title: 'schedule:crontab',
      hint: (state) => (needsCron(state) ? 'schedule:cronOnlyHint' : 'schedule:crontabHint'),
      input: CronInput,
      when,
      required: needsCron,
      validate(value, { viewer }) {
        if (runsOnServer(valueText(value), Date.now(), 1, viewer)) return undefined;
        return hasStandardCron(viewer) ? 'schedule:invalid' : 'schedule:invalidOnCore';
      },
    },
    {
      field: interval,
      title: 'schedule:interval',
      hint: ({ values }) => (isBlank(values[crontab]) ? undefined : 'schedule:cronWins'),
      input: NumberInput,
      when: (state) => when(state) && !needsCron(state),
      required: ({ values }) => isBlank(values[crontab]),
    },
  ];
}

export const scheduleGroup: FormGroup<Row, FormField<Row, 'is_periodic' | 'crontab' | 'interval'>[]> = {
  title: 'schedule:title',
  fields: scheduleFields({ isPeriodic: 'is_periodic', crontab: 'crontab', interval: 'interval' }),
};
