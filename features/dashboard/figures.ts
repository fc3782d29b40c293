import { tokens } from '@fluentui/react-components';
import { DateTime } from 'luxon';
import type { Parameters } from '@contract/http';
import { LOCALES } from '@contract/language';
import type { Dashboard } from '@contract/sessions';
import { useCatalogue } from '@kit/registry/catalogue';
import { useLanguage } from '@kit/text/useText';
import { type Loaded, useOperation } from '@store/hooks';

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

/** The server's days are the browser's own, whichever zone the user has times shown in. */
export const daysAgo = (days: number): DateTime => DateTime.local({ zone: 'system' }).startOf('day').minus({ days });

/** Makes the address of the sessions that began from the start of one day to the end of another. */
export function useSessionsLink(): (first: DateTime, last?: DateTime, filters?: Parameters) => string | undefined {
  const catalogue = useCatalogue();
  return (first, last = daysAgo(0), filters = {}) =>
    catalogue.link('sessions', 'list', {
      activeTab: 'AllList',
      date_start: first.toJSDate().toISOString(),
      date_end: last.endOf('day').toJSDate().toISOString(),
      ...filters,
    });
}
