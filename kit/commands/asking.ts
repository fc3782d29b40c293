import { type Row, valueText } from '@contract/api/json';
import { fullNameOf, keyOf, nameOf, RESOURCES } from '@contract/endpoints';
import { isSameName } from '@contract/text/names';
import { findByName } from '@store/lookup';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import type { Picker } from '../form/inputs/picker';
import type { Tools } from '../ui/useTools';
import type { Command } from './commandRegistry';
import type { Answer, Candidate, Found, Question } from './question';

const MOST_CANDIDATES = 20;

/** It goes by its name, its address or username, its label, what that has in brackets, and the end of its path. */
export function candidateOf(picker: Picker, row: Row): Candidate {
  const { resource } = picker.source;
  const name = nameOf(resource, row);
  const label = picker.label?.(row) ?? '';
  const names = [
    name,
    valueText(row[RESOURCES[resource].qualifierField ?? '']),
    label,
    /\(([^()]+)\)$/.exec(label)?.[1] ?? '',
    name.startsWith('/') ? name.slice(name.lastIndexOf('/') + 1) : '',
  ];
  return {
    value: keyOf(resource, row),
    label: label || fullNameOf(resource, row),
    row,
    names: [...new Set(names)].filter(Boolean),
  };
}

interface Searching {
  /** The filter that takes the text. */
  filter?: string;
  /** For a collection that stops at some number of rows, and counts no further. */
  mostAnswered?: number;
}

export async function findPicked(send: Send, picker: Picker, text: string, searching: Searching = {}): Promise<Found> {
  const { filter = 'search', mostAnswered = Infinity } = searching;
  const { source } = picker;
  // A label such as `env:prod` or `Ann(ann)` joins fields that a server searches one by one.
  const words = filter === 'search' ? text.replace(/[:()]/g, ' ').trim() : text;
  const { results, count } = await send(resourceApi(source.resource).list, {
    parameters: { ...source.parameters, [filter]: words, limit: MOST_CANDIDATES },
  });
  const isAll = count <= results.length && count < mostAnswered;
  const named = isAll || !text ? [] : await findByName(send, source, text, filter);
  const candidates = [...named, ...results].map((row) => candidateOf(picker, row));
  const isNamed = ({ names }: Candidate): number => Number(names.some((name) => isSameName(name, text)));
  const distinct = [...new Map(candidates.map((each) => [each.value, each])).values()];
  return { candidates: distinct.sort((left, right) => isNamed(right) - isNamed(left)), isAll };
}

export const takesRecord = ({ picker, find }: Question): boolean => (picker ?? find) !== undefined;

export async function findCandidates(question: Question, text: string, tools: Tools, first?: Row): Promise<Found> {
  const { find, picker, findBy } = question;
  if (find) return find(text, tools, first);
  return picker ? findPicked(tools.send, picker, text, { filter: findBy }) : { candidates: [], isAll: true };
}

/** A command that opens a page with what its questions were told. */
export function askingForPage(
  command: Pick<Command, 'id' | 'title' | 'icon' | 'isProminent'>,
  questions: readonly Question[],
  pathFor: (answers: readonly Answer[]) => string | undefined,
  { navigate }: Tools,
): Command {
  const pathOf = (answers: readonly Answer[]): string => pathFor(answers) ?? '/404';
  const finish = (answers: readonly Answer[]): void => void navigate(pathOf(answers));
  return { ...command, asks: { questions, pathFor: pathOf, finish }, run: () => finish([]) };
}

/** For a page's query, which leaves out what was not said. */
export const valueIfAny = (answer: Answer | undefined): string | undefined => answer?.value || undefined;
