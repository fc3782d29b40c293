import type { ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import type { Command } from '@kit/commands/commandRegistry';
import type { Answer, Questionnaire } from '@kit/commands/question';
import type { Page } from '@kit/registry/manifest';

export interface RecordStep {
  /** What stands before the input while the palette is at this step or a later one. */
  label: string;
  page: Page;
  resource: ResourceName;
  row: Row;
}

export interface QuestionStep {
  /** Several, where a sentence has given answers already. */
  label: string | readonly string[];
  questionnaire: Questionnaire;
  /** Each at the place of its question. A sentence may leave gaps. */
  answers: readonly (Answer | undefined)[];
}

export type Step = RecordStep | QuestionStep;

export const firstQuestionOf = ({ title, asks }: Command): QuestionStep | undefined =>
  asks && { label: title, questionnaire: asks, answers: [] };
