import type { ReactNode } from 'react';
import { parseWireTime } from '@contract/time/datetime';
import { hasExtension } from '@contract/settings/publicSettings';
import { holdsAt, type ServerZone } from '@contract/time/zones';
import { type MessageKey, useText } from '@kit/text/useText';
import { DateValue, Empty, PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { useViewer } from '@store/hooks';
import type { Viewer } from '@store/viewer';

/** How a core keeps the times in a ticket's `meta`. It reads them in its own zone when it grants. */
const BARE_TIME = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/;

export const instantOf = (value: string | null | undefined, zone: ServerZone | undefined): number =>
  parseWireTime(value ?? '', zone?.name)?.toMillis() ?? NaN;

/** A time from `meta` in the viewer's zone. Where the instant is not known, it is shown as the core keeps it. */
export function TicketTime({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const t = useText();
  const viewer = useViewer();
  if (typeof value !== 'string') return <Empty />;
  const time = instantOf(value, viewer.zone);
  if (!BARE_TIME.test(value) || Number.isNaN(time)) return <DateValue value={value} />;
  if (holdsAt(viewer.zone, time)) return <DateValue value={new Date(time).toISOString()} />;
  return <PlainText text={t('tickets:zone.byServerClock', { time: value })} />;
}

const keepsInstants = ({ settings }: Viewer): boolean => hasExtension(settings, 'ticketTracking');

/** Why a core would not grant this instant. */
export function faultOfTime(value: string | null | undefined, viewer: Viewer): MessageKey | undefined {
  if (keepsInstants(viewer)) return undefined;
  if (!viewer.zone) return 'tickets:zone.unknown';
  const offsets = parseWireTime(value ?? '', viewer.zone.name)?.getPossibleOffsets() ?? [];
  return offsets.length > 1 ? 'tickets:zone.repeatedHour' : undefined;
}

/** Why a core might not. */
export function doubtAboutTime(value: string | null | undefined, viewer: Viewer): MessageKey | undefined {
  const time = instantOf(value, viewer.zone);
  if (keepsInstants(viewer) || !viewer.zone || Number.isNaN(time)) return undefined;
  return holdsAt(viewer.zone, time) ? undefined : 'tickets:zone.mayShift';
}
