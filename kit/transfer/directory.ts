import type { ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { isUuid } from '@contract/api/json';
import { NameIndex } from '@spreadsheets/names';
import { eachPage, pagesOf } from '@store/paging';
import { IDS_PER_CALL } from '@store/resourceRequests';
import type { Send, Source } from '@store/send';

/** A search costs about as much as reading this many rows. */
const ROWS_PER_SEARCH = 100;

/** A word that the record's own searchable fields hold, however its name was put together. */
function searchTerm(text: string, resource: ResourceName): string {
  const part = resource === 'nodes' ? (text.split('/').findLast((name) => name.trim()) ?? '') : text;
  const [longest = ''] = part.split(/[\s,:()：（）]+/).toSorted((left, right) => right.length - left.length);
  return longest.slice(0, 100);
}

/** The records of one list that some names or ids could mean. A large list is searched, a small one read whole. */
export class Directory {
  readonly index: NameIndex;
  private count: number | undefined;
  private isWhole = false;
  private readonly asked = new Set<string>();

  constructor(
    private readonly send: Send,
    private readonly source: Source,
  ) {
    this.index = new NameIndex(source.resource);
  }

  private async read(parameters: Parameters, signal: AbortSignal): Promise<void> {
    const readPage = pagesOf(this.send, this.source, signal);
    for await (const { rows } of eachPage(this.source.resource, (paging) => readPage({ ...parameters, ...paging }))) {
      for (const row of rows) this.index.add(row);
    }
  }

  async loadAll(signal: AbortSignal): Promise<void> {
    if (!this.isWhole) await this.read({}, signal);
    this.isWhole = true;
  }

  async load(texts: Iterable<string>, signal: AbortSignal): Promise<void> {
    const wanted = [...new Set(texts)].filter((text) => text && !this.asked.has(text));
    if (this.isWhole || wanted.length === 0) return;
    if (this.count === undefined) {
      const first = await pagesOf(this.send, this.source, signal)({ offset: 0, limit: ROWS_PER_SEARCH });
      for (const row of first.results) this.index.add(row);
      this.count = first.count;
    }
    const ids = wanted.filter((text) => isUuid(text) && !this.index.rows.has(text.toLowerCase()));
    const names = wanted.filter((text) => !isUuid(text));
    const terms = new Set(names.map((name) => searchTerm(name, this.source.resource)));
    const cost = (terms.size + Math.ceil(ids.length / IDS_PER_CALL)) * ROWS_PER_SEARCH;
    if (this.count <= ROWS_PER_SEARCH) this.isWhole = true;
    else if (cost >= this.count || terms.has('')) await this.loadAll(signal);
    else {
      for (const search of terms) await this.read({ search }, signal);
      for (let start = 0; start < ids.length; start += IDS_PER_CALL)
        await this.read({ ids: ids.slice(start, start + IDS_PER_CALL).join(',') }, signal);
    }
    for (const text of wanted) this.asked.add(text);
  }
}

/** One directory for each related resource. */
export class Directories {
  private readonly made = new Map<ResourceName, Directory>();

  constructor(private readonly send: Send) {}

  of(resource: ResourceName): Directory {
    const directory = this.made.get(resource) ?? new Directory(this.send, { resource });
    this.made.set(resource, directory);
    return directory;
  }

  readonly nameOf = (resource: ResourceName, id: string): string => this.of(resource).index.nameOf(id);
}
