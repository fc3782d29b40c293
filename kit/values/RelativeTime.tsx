import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { parseWireTime } from '@contract/time/datetime';
import { LOCALES } from '@contract/text/language';
import { useIntervalWhileShown, useOnReturn } from '@store/pagePresence';
import { type DateStyle, formatDate } from '../text/dates';
import { useLanguage } from '../text/useText';

const RELATIVE_DAYS = 7;
const MINUTE = 60_000;

interface RelativeTimeProps {
  time: string;
  alsoAbsolute?: boolean;
  dateStyle?: DateStyle;
}

/** "5 minutes ago" for a week, and the date after that. With `alsoAbsolute` both are written out. */
export function RelativeTime({ time, alsoAbsolute = false, dateStyle }: RelativeTimeProps): ReactNode {
  const language = useLanguage();
  const [base, setBase] = useState(() => DateTime.now());
  const tick = (): void => setBase(DateTime.now());
  useIntervalWhileShown(tick, MINUTE);
  useOnReturn(tick);
  const instant = parseWireTime(time);
  if (!instant) return time;
  const locale = LOCALES[language];
  const absolute = formatDate(time, language, dateStyle);
  // The two clocks may differ, and nothing has happened "in 3 seconds".
  const relative =
    base.diff(instant).toMillis() < MINUTE
      ? new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(0, 'second')
      : instant.toRelative({ base, locale });
  const isRecent = instant > base.minus({ days: RELATIVE_DAYS });
  return (
    <time dateTime={instant.toISO()} title={formatDate(time, language, 'long')}>
      {alsoAbsolute ? `${relative} · ${absolute}` : isRecent ? relative : absolute}
    </time>
  );
}
