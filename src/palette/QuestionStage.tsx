import { DateTime, Duration } from 'luxon';
import { type ReactNode, useState } from 'react';
import { fullNameOf, keyOf } from '@contract/endpoints';
import { LOCALES } from '@contract/text/language';
import type { Answer } from '@kit/commands/question';
import { formatDate } from '@kit/text/dates';
import { describeError } from '@kit/text/describeError';
import { useTools } from '@kit/ui/useTools';
import { useSend } from '@store/hooks';
import { findMatches } from '@store/lookup';
import { futureTimes } from './futureTimes';
import type { Entry } from './ranking';
import type { QuestionStep } from './steps';
import { useFinds } from './useFinds';
import type { StageProps } from './stage';

const RECORDS_PER_QUESTION = 20;

export function QuestionStage({
  step: { questionnaire, answers },
  query,
  children,
}: StageProps & { step: QuestionStep }): ReactNode {
  const { language, t } = useTools();
  const send = useSend();
  const [now] = useState(() => DateTime.now());
  const { title = 'palette.whichRecord', picker, findBy, empty } = questionnaire.questions[answers.length] ?? {};
  const finds = useFinds(picker && query.trim(), (text) =>
    picker ? [findMatches(send, picker.source, text, RECORDS_PER_QUESTION, findBy)] : [],
  );
  const choices: (Answer & { hint?: string })[] = picker
    ? finds.batches
        .flat()
        .map((row) => ({
          value: keyOf(picker.source.resource, row),
          label: picker.label?.(row) ?? fullNameOf(picker.source.resource, row),
          row,
        }))
    : futureTimes(query, now).map(({ time, after }) => ({
        value: time.toJSDate().toISOString(),
        label: formatDate(time.toJSDate().toISOString(), language),
        hint:
          after && t('palette.fromNow', { span: Duration.fromObject(after, { locale: LOCALES[language] }).toHuman() }),
      }));
  const entries = choices.map(({ hint, ...answer }): Entry => {
    const all = [...answers, answer];
    const isLast = all.length === questionnaire.questions.length;
    return {
      id: answer.value,
      title: answer.label,
      hint,
      path: isLast ? questionnaire.pathFor?.(all) : undefined,
      asks: isLast ? undefined : questionnaire,
      next: isLast ? undefined : { label: answer.label, questionnaire, answers: all },
      run: () => questionnaire.finish(all),
    };
  });
  const emptyNote = empty && entries.length === 0 && !finds.isSearching ? t(empty) : undefined;
  return children({
    groups: entries.length > 0 ? [{ title: t(title), entries }] : [],
    isLoading: finds.isSearching,
    note: finds.error ? describeError(finds.error, t) : picker ? emptyNote : t('palette.timeHint'),
  });
}
