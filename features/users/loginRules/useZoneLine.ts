import { DateTime } from 'luxon';
import { useState } from 'react';
import { LOCALES } from '@contract/text/language';
import { useLanguage, useText } from '@kit/text/useText';
import { useViewer } from '@store/hooks';

/** Says whose hours those of a login rule are. */
export function useZoneLine(): string {
  const t = useText();
  const locale = LOCALES[useLanguage()];
  const { zone } = useViewer();
  const [now] = useState(Date.now);
  if (!zone) return t('users:week.zoneUnknown');
  const time = DateTime.fromMillis(now, { zone: zone.name, locale }).toFormat('ccc HH:mm');
  return t('users:week.zone', { zone: zone.label, time });
}
