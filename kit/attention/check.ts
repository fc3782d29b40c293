import type { Parameters } from '@contract/api/http';
import type { ResourceName, RowOf } from '@contract/endpoints';
import { hasExtension } from '@contract/settings/publicSettings';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { packIds, PASTED_KEY } from '../list/search/pastedIds';
import type { Access } from '../registry/access';
import { pageId } from '../registry/manifest';
import type { MessageKey } from '../text/useText';
import type { Tools } from '../ui/useTools';

/** Of a list that the server cannot filter, no more rows than this are read. */
const MOST_READ = 300;

/** One line under "Needs attention". */
export interface Concern {
  text: MessageKey;
  count?: number;
  /** The text's `time`, as the server wrote it. */
  time?: string;
  tone: 'bad' | 'warning';
  /** Where it counts rows, this lists exactly those. */
  path: string | undefined;
}

/** `unknown`: this server cannot tell. */
export type Finding = Concern | 'clear' | 'unknown';

export type CheckTools = Pick<Tools, 'send' | 'viewer' | 'catalogue' | 'organisation'>;

export interface Check {
  /** What it looks at, worded for a list of such things. */
  subject: MessageKey;
  /** Whom it concerns. Nobody else hears of it. */
  access: Access;
  run(tools: CheckTools): Promise<Finding>;
}

export const canFilter = ({ viewer }: CheckTools): boolean => hasExtension(viewer.settings, 'attentionFilters');

/** The whole list, or undefined where it is too long to read. */
export async function readIfShort<Name extends ResourceName>(
  send: Send,
  resource: Name,
  parameters: Parameters,
  most = MOST_READ,
): Promise<RowOf<Name>[] | undefined> {
  const { list } = resourceApi(resource);
  const first = await send(list, { parameters: { ...parameters, limit: 1 } });
  if (first.count > most) return undefined;
  const page = first.next ? await send(list, { parameters: { ...parameters, limit: most } }) : first;
  return page.next ? undefined : page.results;
}

interface ListCheck extends Omit<Check, 'run'>, Pick<Concern, 'text' | 'tone'> {
  resource: ResourceName;
  /** It picks the rows on the embedded server, and shows in the list's search box. */
  filter: Parameters;
  /** What the list's tab adds to that by itself. */
  scope?: Parameters;
  /** The same rows on a server without that filter. Undefined where they would take too long to find. */
  findOnCore?(tools: CheckTools): Promise<readonly { id: string }[] | undefined>;
  /** The list's page, where that is not the resource's own, and what else its address says. */
  page?: string;
  query?: Parameters;
}

/** Counts some rows of a list, and leads to them. */
export function listCheck(definition: ListCheck): Check {
  const { subject, access, text, tone, resource, filter, scope, page = pageId(resource, 'list'), query } = definition;
  async function run(tools: CheckTools): Promise<Finding> {
    const found = (count: number, picking: Parameters): Finding =>
      count === 0 ? 'clear' : { text, tone, count, path: tools.catalogue.linkToPage(page, { ...query, ...picking }) };
    if (canFilter(tools)) {
      const { count } = await tools.send(resourceApi(resource).list, { parameters: { ...scope, ...filter, limit: 1 } });
      return found(count, filter);
    }
    const rows = await definition.findOnCore?.(tools);
    if (!rows) return 'unknown';
    const ids = [...new Set(rows.map(({ id }) => id))];
    return found(ids.length, { [PASTED_KEY]: packIds(ids) });
  }
  return { subject, access, run };
}
