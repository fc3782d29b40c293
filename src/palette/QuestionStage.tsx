import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { findCandidates, takesRecord } from '@kit/commands/asking';
import type { Answer } from '@kit/commands/question';
import { describeError } from '@kit/text/describeError';
import { useTools } from '@kit/ui/useTools';
import { goingOn, openQuestions } from './answering';
import { futureTimes } from './futureTimes';
import type { Entry } from './ranking';
import { endAnswer } from './sentences/entries';
import type { QuestionStep } from './steps';
import { useFinds } from './useFinds';
import type { StageProps } from './stage';

export function QuestionStage({
  step: { questionnaire, answers },
  query,
  children,
}: StageProps & { step: QuestionStep }): ReactNode {
  const tools = useTools();
  const { t } = tools;
  const [now] = useState(() => DateTime.now());
  const [question = { title: 'palette.whichRecord' }] = openQuestions(questionnaire, answers);
  const isForRecord = takesRecord(question);
  const finds = useFinds(isForRecord ? query.trim() : undefined, (text) => [
    findCandidates(question, text, tools).then(({ candidates }) => [...candidates]),
  ]);
  const choices: Answer[] = isForRecord
    ? finds.batches.flat()
    : futureTimes(query, now).map((time) => endAnswer(time, now, tools));
  const entries = choices.map((answer): Entry => {
    const all = questionnaire.questions.map((each, place) => (each === question ? answer : answers[place]));
    return { id: answer.value, title: answer.label, hint: answer.hint, ...goingOn(answer.label, questionnaire, all) };
  });
  const emptyNote = question.empty && entries.length === 0 && !finds.isSearching ? t(question.empty) : undefined;
  return children({
    groups: entries.length > 0 ? [{ title: t(question.title), entries }] : [],
    isLoading: finds.isSearching,
    note: finds.error ? describeError(finds.error, t) : isForRecord ? emptyNote : t('palette.timeHint'),
  });
}
