import type { Answer, Question, Questionnaire } from '@kit/commands/question';
import type { Entry } from './ranking';
import type { QuestionStep } from './steps';

type Answers = QuestionStep['answers'];

const NO_ANSWER: Answer = { value: '', label: '' };

/** Those that still have to be asked. */
export const openQuestions = ({ questions }: Questionnaire, answers: Answers): Question[] =>
  questions.filter(({ isOptional }, place) => !isOptional && !answers[place]);

/** What taking an entry does, once some answers are there: it asks the next question, or else finishes. */
export function goingOn(
  label: QuestionStep['label'],
  questionnaire: Questionnaire,
  answers: Answers,
): Pick<Entry, 'asks' | 'next' | 'path' | 'run'> {
  if (openQuestions(questionnaire, answers).length > 0)
    return { asks: questionnaire, next: { label, questionnaire, answers }, run: () => undefined };
  const all = questionnaire.questions.map((_, place) => answers[place] ?? NO_ANSWER);
  return { path: questionnaire.pathFor?.(all), run: () => questionnaire.finish(all) };
}

/** Whether taking it leads to a question. */
export const isAsking = ({ asks }: Entry): boolean => asks !== undefined && openQuestions(asks, []).length > 0;
