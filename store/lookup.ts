import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { type OperationName, OPERATIONS, RESOURCES } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import { type Page, type Row, textOf } from '@contract/api/json';
import { isSameName } from '@contract/text/names';
import { isApiError } from './apiError';
import type { Source } from './client';
import { useAppDispatch, useOrganisationId } from './hooks';
import { sender } from './requests';
import { collectionUrl, recordUrl, type Send, toPage, withShortSelection } from './resourceRequests';

const MOST_NAMESAKES = 100;

const NOTHING: Page = { count: 0, next: null, previous: null, results: [] };

function identifyingFields({ resource }: Source): string[] {
  const { nameField = 'name', qualifierField } = RESOURCES[resource];
  return qualifierField ? [nameField, qualifierField] : [nameField];
}

/** Whether the text is the whole of the record's name, address or username. */
export function isNamed(source: Source, row: Row, text: string): boolean {
  return identifyingFields(source).some((field) => isSameName(textOf(row[field]), text));
}

/** A guess, which spares every list the code that parses addresses. */
export const looksLikeAddress = (text: string): boolean => /^[\d.]+$|:/.test(text);

const nothingOn =
  (...statuses: number[]) =>
  (error: unknown): Page => {
    if (isApiError(error) && statuses.includes(Number(error.status))) return NOTHING;
    throw error;
  };

/** Reads that may well find nothing. They raise no toast and stay in no cache. */
export class Lookup {
  constructor(private readonly send: Send) {}

  async page({ resource, parameters }: Source, more?: Source['parameters']): Promise<Page> {
    return toPage(
      await this.send({
        url: collectionUrl(resource, await withShortSelection({ ...parameters, ...more }, this.send)),
      }),
    );
  }

  async withId(source: Source, id: string): Promise<Row[]> {
    const url = recordUrl(source.resource, id, source.parameters);
    const { results } = await this.send({ url }).then((row) => toPage([row]), nothingOn(400, 403, 404, 405));
    // Several resources can be parts of one collection, which answers for a record of any of them.
    const parts = Object.entries(RESOURCES[source.resource].parameters ?? {});
    return results.filter((row) => parts.every(([field, value]) => !(field in row) || row[field] === value));
  }

  /** A core ignores a filter that it lacks and the embedded server refuses one, so every answer is checked here. */
  async named(source: Source, text: string, searchAs = 'search'): Promise<Row[]> {
    const fields = identifyingFields(source);
    for (const filter of new Set([...(looksLikeAddress(text) ? fields.reverse() : fields), searchAs])) {
      const { results } = await this.page(source, { [filter]: text, limit: MOST_NAMESAKES }).catch(nothingOn(400));
      const found = results.filter((row) => isNamed(source, row, text));
      if (found.length > 0) return found;
    }
    return [];
  }

  async call<Answer>(operation: OperationName, parameters: Source['parameters']): Promise<Answer> {
    return (await this.send({
      url: buildUrl(OPERATIONS[operation].path, await withShortSelection(parameters, this.send)),
    })) as Answer;
  }

  /** The first few matches. The record with exactly that name is among them, however many longer names hold it. */
  async search(source: Source, text: string, limit: number, filter = 'search'): Promise<Row[]> {
    const { results, count } = await this.page(source, { [filter]: text, limit });
    const shown = results.filter((row) => isNamed(source, row, text));
    const exact = shown.length === 0 && count > results.length && text ? await this.named(source, text, filter) : shown;
    return [...exact, ...results.filter((row) => !shown.includes(row))].slice(0, limit);
  }
}

export function useLookup(): Lookup {
  const dispatch = useAppDispatch();
  const organisation = useOrganisationId();
  return useMemo(() => new Lookup(sender(dispatch, organisation)), [dispatch, organisation]);
}

export interface LookedUp<Answer> {
  data?: Answer;
  error?: unknown;
}

/** The latest answer and the question that it was for. Nothing is asked while the question is undefined. */
function useLatestAnswer<Answer>(
  question: string | undefined,
  ask: (lookup: Lookup) => Promise<Answer>,
): LookedUp<Answer> & { isCurrent: boolean } {
  const lookup = useLookup();
  const [state, setState] = useState<LookedUp<Answer> & { question?: string; lookup?: Lookup }>({});
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    if (question === undefined) return undefined;
    let isWanted = true;
    askNow(lookup).then(
      (data) => isWanted && setState({ question, lookup, data }),
      (error: unknown) => isWanted && setState({ question, lookup, error }),
    );
    return () => void (isWanted = false);
  }, [lookup, question]);
  return { data: state.data, error: state.error, isCurrent: state.question === question && state.lookup === lookup };
}

/** Asks anew whenever `question` changes, and never gives the answer to an earlier one. */
export function useLookedUp<Answer>(
  question: string | undefined,
  ask: (lookup: Lookup) => Promise<Answer>,
): LookedUp<Answer> {
  const answer = useLatestAnswer(question, ask);
  return answer.isCurrent ? answer : {};
}

/** For a garnish, whose failure is not worth a toast. It is read anew when `version` changes, and not while that is undefined. */
export function useQuietOperation<Answer>(
  operation: OperationName,
  parameters: Source['parameters'],
  version: unknown,
): LookedUp<Answer> {
  const question = version === undefined ? undefined : JSON.stringify([operation, parameters, version]);
  return useLatestAnswer(question, (lookup) => lookup.call<Answer>(operation, parameters));
}
