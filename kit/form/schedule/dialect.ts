import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN';
import { readCoreCron } from '@contract/jobs/coreCron';
import type { Language } from '@contract/text/language';
import { hasExtension } from '@contract/settings/publicSettings';
import { cronFields, nextCoreRuns, nextRuns } from '@contract/jobs/schedule';
import type { Viewer } from '@store/viewer';

const CRON_LOCALES: Record<Language, string> = { en: 'en', cn: 'zh_CN' };

export const hasStandardCron = ({ settings }: Viewer): boolean => hasExtension(settings, 'standardCron');

/** As the server at hand reads the expression. Undefined where it would never run it. */
export function runsOnServer(crontab: string, after: number, count: number, viewer: Viewer): number[] | undefined {
  return (hasStandardCron(viewer) ? nextRuns : nextCoreRuns)(crontab, after, count, viewer.zone?.name);
}

/** Names and steps within a range are spelt out as numbers, which the wording cannot misread. */
function plainCoreFields(fields: readonly string[]): string[] {
  const values = readCoreCron(fields);
  return fields.map((field, place) => (/[a-z]|-.*\//i.test(field) ? (values?.[place]?.join() ?? field) : field));
}

/** One sentence, or two where a run needs only the day or the weekday. */
export function describeCron(crontab: string, language: Language, viewer: Viewer): string[] {
  const options = {
    locale: CRON_LOCALES[language],
    use24HourTimeFormat: true,
    throwExceptionOnParseError: false,
    logicalAndDayFields: true,
  };
  const fields = hasStandardCron(viewer) ? cronFields(crontab) : plainCoreFields(cronFields(crontab));
  const takesEither = hasStandardCron(viewer) && fields[2] !== '*' && fields[4] !== '*';
  const expressions = takesEither ? [fields.with(4, '*'), fields.with(2, '*')] : [fields];
  return expressions.map((each) => cronstrue.toString(each.join(' '), options));
}
