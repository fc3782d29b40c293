import { tokens } from '@fluentui/react-components';
import { DateTime } from 'luxon';
import type { Parameters } from '@contract/api/http';
import { LOCALES } from '@contract/text/language';
import { type Dashboard, DASHBOARD_PERIODS } from '@contract/sessions/sessions';
import { useCatalogue } from '@kit/registry/catalogue';
import { useLanguage } from '@kit/text/useText';
import { requestZone } from '@store/baseQuery';
import { type Loaded, useOperation, useViewer } from '@store/hooks';

export const COLOURS = {
  main: tokens.colorCompoundBrandStroke,
  second: tokens.colorPalettePurpleBorderActive,
  third: tokens.colorPaletteDarkOrangeBorderActive,
  quiet: tokens.colorNeutralStroke1,
};

/** Only the figures that the flags ask for are present. Any value for `monthly`, even 0, would mean monthly. */
export function useFigures(flags: readonly string[], isMonthly = false, isWanted = true): Loaded<Partial<Dashboard>> {
  const parameters = Object.fromEntries([...flags, ...(isMonthly ? ['monthly'] : [])].map((flag) => [flag, 1]));
  return useOperation('dashboard', parameters, isWanted);
}

export function useNumberText(): (value: number) => string {
  const language = useLanguage();
  return (value) => value.toLocaleString(LOCALES[language]);
}

/** The server counts days in the zone of the request, whichever zone the user has times shown in. */
export function useToday(): DateTime {
  return DateTime.local({ zone: requestZone(useViewer()) ?? 'system' }).startOf('day');
}

/** The day that the chart calls `MM-dd`. A core's last day is today in UTC, which may be yesterday or tomorrow here. */
export function dayLabelled(label: string, today: DateTime): DateTime | undefined {
  const days = Array.from({ length: DASHBOARD_PERIODS.month + 2 }, (_, index) => today.minus({ days: index - 1 }));
  return days.find((day) => day.toISODate()?.endsWith(label));
}

/** Makes the address of the sessions that began from one time to the end of a day. */
export function useSessionsLink(): (first: DateTime, last: DateTime, filters?: Parameters) => string | undefined {
  const catalogue = useCatalogue();
  return (first, last, filters = {}) =>
    catalogue.link('sessions', 'list', {
      activeTab: 'AllList',
      date_start: first.toJSDate().toISOString(),
      date_end: last.endOf('day').toJSDate().toISOString(),
      ...filters,
    });
}
