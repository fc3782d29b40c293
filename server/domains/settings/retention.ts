import type { Context } from '../../engine/context';
import { DAY } from '../../engine/fields/common';
import type { CATEGORIES } from './categories';
import { settingsOf } from './values';

/** The moment before which a cleaning setting wants things gone. Each domain deletes its own in `everyMinute`. */
export const keptSince = (context: Context, setting: keyof typeof CATEGORIES.clean): number =>
  context.request.time - settingsOf(context)[setting] * DAY;
