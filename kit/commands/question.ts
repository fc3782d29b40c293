import type { Row } from '@contract/api/json';
import type { Picker } from '../form/inputs/picker';
import type { MessageKey } from '../text/useText';
import type { Tools } from '../ui/useTools';

/** With neither `picker` nor `find` it asks for a time in the future. */
export interface Question {
  title: MessageKey;
  picker?: Picker;
  /** For what no one collection lists. It gives all that hold the text, or says that there are more. */
  find?: (text: string, tools: Tools, first?: Row) => Promise<Found>;
  /** Its choices depend on a sentence's first record, which `find` is then given. */
  followsFirst?: true;
  /** Says why there is nothing to pick. */
  empty?: MessageKey;
  /** The filter that takes the text, where that is not `search`. */
  findBy?: string;
  /** What a sentence calls the answer, where that is not the noun of the picker's resource. */
  role?: MessageKey;
  /** It is never asked, and only a sentence answers it. Otherwise its answer's value is empty. */
  isOptional?: true;
  /** It takes a period of the past instead of a time in the future. Such a question is optional. */
  isPeriod?: true;
}

export interface Answer {
  /** A record's id, or a time in ISO 8601. */
  value: string;
  label: string;
  /** Said quietly beside it. */
  hint?: string;
  row?: Row;
  /** For a time in the future: the milliseconds until then. */
  length?: number;
  /** For a period: a list's query that shows it. */
  period?: { date_start?: string; date_end?: string };
}

/** A record that could be the answer, with all that it may be called. */
export interface Candidate extends Answer {
  names: readonly string[];
}

export interface Found {
  candidates: readonly Candidate[];
  /** No other record holds the text. Where some do, those with exactly that name are among the candidates even so. */
  isAll: boolean;
}

/** The questions of a command, and what becomes of their answers. */
export interface Questionnaire {
  questions: readonly Question[];
  /** The page that the answers lead to, if that is all they do. */
  pathFor?: (answers: readonly Answer[]) => string;
  finish: (answers: readonly Answer[]) => void;
}
