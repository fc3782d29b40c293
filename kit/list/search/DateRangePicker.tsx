import { Button, makeStyles } from '@fluentui/react-components';
import { CalendarRegular } from '@fluentui/react-icons/svg/calendar';
import type { DateTime } from 'luxon';
import { type ReactNode, Suspense, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Parameters } from '@contract/api/http';
import { HeldKeys } from '../../commands/heldKeys';
import { formatDate } from '../../text/dates';
import { useLanguage, useText } from '../../text/useText';
import { PartBoundary } from '../../ui/Boundary';
import { PHONE } from '../../ui/layout';
import { lazyPart } from '../../ui/lazyPart';
import type { DateRange } from './period';

const PeriodPopover = lazyPart(() => import('./PeriodPopover'));
// A failure shows when it is opened.
const loadPopover = (): void => void PeriodPopover.load().catch(() => undefined);

const useStyles = makeStyles({
  button: { fontWeight: 'normal', whiteSpace: 'nowrap', [PHONE]: { padding: '5px 6px', fontSize: '13px' } },
});

interface DateRangePickerProps {
  range: DateRange;
  onChange: (query: Parameters) => void;
}

export function DateRangePicker({ range, onChange }: DateRangePickerProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const [opener, setOpener] = useState<HTMLElement>();
  const day = (time: DateTime): string => formatDate(time.toISO() ?? '', language, 'short');
  const text = range.start ? `${day(range.start)} – ${day(range.end)}` : t('range.upTo', { day: day(range.end) });
  const close = (): void => {
    // The popover holds the focus for as long as it is there.
    flushSync(() => setOpener(undefined));
    opener?.focus();
  };
  return (
    <>
      <Button
        className={styles.button}
        icon={<CalendarRegular />}
        aria-label={t('pair', { name: t('range.title'), value: text })}
        aria-haspopup="dialog"
        aria-expanded={opener !== undefined}
        onPointerEnter={loadPopover}
        onFocus={loadPopover}
        onClick={({ currentTarget }) => setOpener(opener ? undefined : currentTarget)}
      >
        {text}
      </Button>
      {opener && (
        <PartBoundary onFailure={() => setOpener(undefined)}>
          <Suspense fallback={<HeldKeys />}>
            <PeriodPopover
              at={opener}
              range={range}
              onClose={close}
              onChange={(query) => {
                close();
                onChange(query);
              }}
            />
          </Suspense>
        </PartBoundary>
      )}
    </>
  );
}
