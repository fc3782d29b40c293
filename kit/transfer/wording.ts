import { type Language, LOCALES } from '@contract/text/language';
import { FileProblem } from '@spreadsheets/problems';
import { Incomplete } from '@store/paging';
import { describeError } from '../text/describeError';
import type { Translate } from '../text/useText';

/** A download that began and did not reach its end. */
export class BrokenOff extends Error {}

export const grouped = (number: number, language: Language): string => number.toLocaleString(LOCALES[language]);

export function describeFailure(error: unknown, t: Translate): string {
  if (error instanceof FileProblem) {
    const { max } = error.details;
    return t(`transfer:file.${error.kind}`, {
      ...error.details,
      max: typeof max === 'number' ? grouped(max, 'en') : max,
    });
  }
  if (error instanceof Incomplete) return t('transfer:incomplete', { found: error.found, expected: error.expected });
  return error instanceof BrokenOff ? t('transfer:export.brokenOff') : describeError(error, t);
}
