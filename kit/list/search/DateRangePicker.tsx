import { Button, Field, Input, makeStyles, Popover, PopoverSurface, PopoverTrigger } from '@fluentui/react-components';
import { CalendarRegular } from '@fluentui/react-icons/svg/calendar';
import type { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import type { Parameters } from '@contract/api/http';
import { formatDate } from '../../text/dates';
import { useLanguage, useText } from '../../text/useText';
import type { DateRange } from './period';

const SHORTCUTS = [1, 7, 30, 90] as const;

const useStyles = makeStyles({
  surface: { display: 'grid', gridTemplateColumns: '1fr 1fr', gap: '8px' },
  apply: { gridColumn: '1 / -1' },
  button: { fontWeight: 'normal', whiteSpace: 'nowrap' },
});

interface DateRangePickerProps {
  range: DateRange;
  onChange: (query: Parameters) => void;
}

function RangeForm({ range, onChange }: DateRangePickerProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [start, setStart] = useState(range.start?.toISODate() ?? '');
  const [end, setEnd] = useState(range.end.toISODate() ?? '');
  const isValid = end === '' ? start !== '' : start <= end;
  const chooseLast = (days: number): void => onChange({ date_start: `${days}d`, date_end: undefined });
  return (
    <form
      className={styles.surface}
      onSubmit={(event) => {
        event.preventDefault();
        onChange({ date_start: start, date_end: end });
      }}
    >
      {SHORTCUTS.map((days) => (
        <Button key={days} onClick={() => chooseLast(days)}>
          {t('range.last', { count: days })}
        </Button>
      ))}
      <Field label={t('range.from')}>
        <Input type="date" value={start} onChange={(_, { value }) => setStart(value)} />
      </Field>
      <Field label={t('range.to')} validationMessage={isValid ? undefined : t('range.invalid')}>
        <Input type="date" value={end} onChange={(_, { value }) => setEnd(value)} />
      </Field>
      <Button className={styles.apply} type="submit" appearance="primary" disabled={!isValid}>
        {t('apply')}
      </Button>
    </form>
  );
}

export function DateRangePicker({ range, onChange }: DateRangePickerProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const [isOpen, setOpen] = useState(false);
  const day = (time: DateTime): string => formatDate(time.toISO() ?? '', language, 'short');
  const text = range.start ? `${day(range.start)} – ${day(range.end)}` : t('range.upTo', { day: day(range.end) });
  return (
    <Popover open={isOpen} onOpenChange={(_, { open }) => setOpen(open)} trapFocus positioning="below-start">
      <PopoverTrigger disableButtonEnhancement>
        <Button
          className={styles.button}
          icon={<CalendarRegular />}
          aria-label={t('pair', { name: t('range.title'), value: text })}
        >
          {text}
        </Button>
      </PopoverTrigger>
      <PopoverSurface aria-label={t('range.title')}>
        <RangeForm
          range={range}
          onChange={(query) => {
            setOpen(false);
            onChange(query);
          }}
        />
      </PopoverSurface>
    </Popover>
  );
}
