import type { OperationName, ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { Json, JsonObject, Page, Row } from '@contract/api/json';
import type { Metadata } from '@contract/api/metadata';
import { api } from './api';
import { resourceApi } from './resourceApi';
import type { Edit } from './resourceRequests';
import type { AppDispatch } from './store';

/** A resource, with the parameters that pick a part of it. */
export interface Source {
  resource: ResourceName;
  parameters?: Parameters;
}

const FRESH = { forceRefetch: true, subscribe: false };

/** The api as promises, for code that runs outside rendering. Each rejects with an `ApiError`. */
export class Client {
  constructor(
    private readonly dispatch: AppDispatch,
    readonly organisation?: string,
  ) {}

  private at({ parameters }: Source): { organisation?: string; parameters?: Parameters } {
    return { organisation: this.organisation, parameters };
  }

  describe(source: Source): Promise<Metadata> {
    return this.dispatch(resourceApi(source.resource).metadata.initiate(this.at(source), FRESH)).unwrap();
  }

  list(source: Source): Promise<Page> {
    return this.dispatch(resourceApi(source.resource).list.initiate(this.at(source), FRESH)).unwrap();
  }

  get(source: Source, id: string): Promise<Row> {
    return this.dispatch(resourceApi(source.resource).get.initiate({ ...this.at(source), id }, FRESH)).unwrap();
  }

  // Untracked, so that no submitted secret stays behind in the store.

  async create<Body extends JsonObject | readonly JsonObject[]>(
    source: Source,
    body: Body,
  ): Promise<Body extends readonly unknown[] ? Row[] : Row> {
    const answer = await this.dispatch(
      resourceApi(source.resource).create.initiate({ ...this.at(source), body }, { track: false }),
    ).unwrap();
    return answer as Body extends readonly unknown[] ? Row[] : Row;
  }

  save(source: Source, id: string, edit: Edit): Promise<Row> {
    return this.dispatch(
      resourceApi(source.resource).save.initiate({ ...this.at(source), id, ...edit }, { track: false }),
    ).unwrap();
  }

  patch(source: Source, id: string, body: JsonObject): Promise<Row> {
    return this.dispatch(
      resourceApi(source.resource).patch.initiate({ ...this.at(source), id, body }, { track: false }),
    ).unwrap();
  }

  patchMany(source: Source, body: readonly JsonObject[]): Promise<Json> {
    return this.dispatch(
      resourceApi(source.resource).patchMany.initiate({ ...this.at(source), body }, { track: false }),
    ).unwrap();
  }

  remove(source: Source, id: string): Promise<Json> {
    return this.dispatch(
      resourceApi(source.resource).remove.initiate({ ...this.at(source), id }, { track: false }),
    ).unwrap();
  }

  removeMany(source: Source, ids: readonly string[]): Promise<number> {
    return this.dispatch(
      resourceApi(source.resource).removeMany.initiate({ ...this.at(source), ids }, { track: false }),
    ).unwrap();
  }

  removeMatching(resource: ResourceName, match: Readonly<Record<string, string>>): Promise<Json> {
    return this.dispatch(
      resourceApi(resource).removeMatching.initiate({ organisation: this.organisation, match }, { track: false }),
    ).unwrap();
  }

  async call<Answer = JsonObject>(
    operation: OperationName,
    parameters?: Parameters,
    body?: Json | FormData,
  ): Promise<Answer> {
    const call = { operation, parameters, body, organisation: this.organisation, quiet: true } as const;
    return (await this.dispatch(api.endpoints.call.initiate(call, { track: false })).unwrap()) as Answer;
  }
}
