import type { Row } from '@contract/api/json';
import type { Picker } from '../form/inputs/picker';
import type { MessageKey } from '../text/useText';

/** Without a picker it asks for a time in the future. */
export interface Question {
  title: MessageKey;
  picker?: Picker;
  /** Says why there is nothing to pick. */
  empty?: MessageKey;
  /** The filter that takes the text, where that is not `search`. */
  findBy?: string;
}

export interface Answer {
  /** A record's id, or a time in ISO 8601. */
  value: string;
  label: string;
  row?: Row;
}

/** The questions of a command, and what becomes of their answers. */
export interface Questionnaire {
  questions: readonly Question[];
  /** The page that the answers lead to, if that is all they do. */
  pathFor?: (answers: readonly Answer[]) => string;
  finish: (answers: readonly Answer[]) => void;
}
