import type { Language } from '@contract/text/language';
import type { ServerMessageKey } from '@locales/server';
import { causeOf } from '../../adapters/dialling';
import { SyslogError } from '../../adapters/syslog';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { translator } from '../../engine/requests/texts';

const LONGEST_ERROR = 500;

/** The receiver answered, and did not take it. */
export class Refused extends Error {
  constructor(
    readonly key: ServerMessageKey,
    readonly values: Record<string, string | number> = {},
  ) {
    super(key);
  }
}

export function describeFailure(error: unknown, language: Language): string {
  const t = translator(language);
  if (error instanceof SyslogError) return t(`destination.${error.kind}`);
  const words =
    error instanceof Refused ? t(error.key, error.values) : t('destination.unreachable', { cause: causeOf(error) });
  return words.slice(0, LONGEST_ERROR);
}

export function noteFailure(context: Context, destination: Stored<'destinations'>, error: unknown): void {
  const errors = { en: describeFailure(error, 'en'), cn: describeFailure(error, 'cn') };
  context.records('destinations').set(destination, { is_failing: true, errors, date_failed: context.request.time });
}

/** Like all of a destination's bookkeeping it goes unlogged, or each delivery would make an event to deliver. */
export function noteDelivery(context: Context, destination: Stored<'destinations'>, position?: number): void {
  context
    .records('destinations')
    .set(destination, { is_failing: false, date_delivered: context.request.time, position });
}
