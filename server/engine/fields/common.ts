import { isHostName, isIpAddress } from '@contract/access/addresses';
import { HIGHEST_PORT } from '@contract/assets/protocols';
import type { Context } from '../requests/context';
import type { Field, FieldOptions } from './field';
import { reference } from './relations';
import { datetime, integer, text, type TextOptions } from './scalars';
import { nullable } from './structures';

export const DAY = 24 * 60 * 60 * 1000;

export const now = (context: Context): number => context.request.time;

/** The expiry of something that is not meant to expire. */
export const inSeventyYears = (context: Context): number => now(context) + 70 * 365 * DAY;

export const recordName = (options: TextOptions = {}): Field<string> =>
  text({ required: true, max: 128, filter: true, order: true, ...options });

export const createdAt = (): Field<number, string> => datetime({ readOnly: true, initial: now });

/** The repository renews a field named `date_updated` on every change. */
export const updatedAt = createdAt;

export const createdBy = (max?: number): Field<string> =>
  text({ readOnly: true, max, initial: (context) => context.signedIn?.name ?? 'Gatehouse' });

/** The column that the `owner` scope tests. */
export const owner = (): Field<string, string, true> =>
  reference('users', { hidden: true, initial: (context) => context.caller.id });

/** The lower number is matched first. */
export const priority = (standard: number): Field<number> => integer({ min: 1, max: 100, default: standard });

export const port = <Withheld extends boolean = false>(
  options: FieldOptions<number, Withheld> = {},
): Field<number, number, Withheld> => integer({ min: 1, max: HIGHEST_PORT, ...options });

type Format = NonNullable<TextOptions['format']>;

export const HOST_FORMAT: Format = {
  test: (value) => isIpAddress(value) || isHostName(value),
  message: 'invalid.host',
};

export const EMAIL_FORMAT: Format = {
  test: (address) => /^[^\s@<>,;"]+@[^\s@<>,;".]+(\.[^\s@<>,;".]+)+$/.test(address),
  message: 'invalid.email',
};

export const hostAddress = (options: TextOptions = {}): Field<string> =>
  text({ max: 128, format: HOST_FORMAT, ...options });

/** When something happened, or null until it has. */
export const moment = (): Field<number | null, string | null> => nullable(datetime({ readOnly: true, order: true }));
