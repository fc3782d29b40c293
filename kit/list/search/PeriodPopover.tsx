import { Button, Field, Input, makeStyles, Popover, PopoverSurface } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Parameters } from '@contract/api/http';
import { useText } from '../../text/useText';
import type { DateRange } from './period';

const SHORTCUTS = [1, 7, 30, 90] as const;

const useStyles = makeStyles({
  surface: { display: 'grid', gridTemplateColumns: '1fr 1fr', gap: '8px' },
  apply: { gridColumn: '1 / -1' },
});

interface RangeFormProps {
  range: DateRange;
  onChange: (query: Parameters) => void;
}

function RangeForm({ range, onChange }: RangeFormProps): ReactNode {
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

export default function PeriodPopover({
  at,
  onClose,
  ...form
}: RangeFormProps & { at: HTMLElement; onClose: () => void }): ReactNode {
  const t = useText();
  // A click on its button closes it there.
  const isOnButton = (target: unknown): boolean => target instanceof Node && at.contains(target);
  return (
    <Popover
      open
      trapFocus
      positioning={{ target: at, position: 'below', align: 'start' }}
      onOpenChange={({ target }, { open }) => open || isOnButton(target) || onClose()}
    >
      <PopoverSurface aria-label={t('range.title')}>
        <RangeForm {...form} />
      </PopoverSurface>
    </Popover>
  );
}
