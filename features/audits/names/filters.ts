import { isUuid } from '@contract/api/json';
import type { LoggedName } from '@contract/sessions/logs';
import { hasExtension } from '@contract/settings/publicSettings';
import type { ExtraFilter, Named, NameFilter, NameReading } from '@kit/list/definition';
import { allows } from '@kit/registry/access';
import { looksLikeAddress } from '@store/lookup';
import { operationApi } from '@store/operationApi';
import type { Send } from '@store/send';
import type { Viewer } from '@store/viewer';
import { type Kind, partsOf, textsCalled, textsHolding } from './storedOnCore';

const MOST_OFFERED = 10;

export const hasLogIds = ({ settings }: Viewer): boolean => hasExtension(settings, 'logIds');

const isAdmin = (viewer: Viewer): boolean => allows({ permission: 'admin' }, viewer);

const loggedNames = (kind: Kind, search: string, send: Send): Promise<LoggedName[]> =>
  send(operationApi('loggedNames'), { parameters: { kind, search } });

const offer = ({ value, label, is_former }: LoggedName): Named => ({ value, label, isFormer: is_former });

/** How a core's filter takes a record. */
interface StoredForm {
  /** The filter's value for a text that the logs hold. */
  from(stored: string): string;
  /** The same for a text that none of them holds, where that can still be told. */
  otherwise(typed: string): string | undefined;
}

async function readOnCore(
  kind: Kind,
  form: StoredForm,
  text: string,
  send: Send,
  viewer: Viewer,
): Promise<NameReading> {
  const stored = await textsCalled(kind, text, send, isAdmin(viewer));
  const choices = new Map(stored.map((label) => [form.from(label), label]));
  if (choices.size > 1) return { others: [...choices.values()].map((label) => ({ value: label, label })) };
  const [parameter = form.otherwise(text)] = choices.keys();
  return { parameter, others: [] };
}

function nameFilter(id: string, kind: Kind, form: StoredForm): NameFilter {
  return {
    id,
    isUnderstood: hasLogIds,
    async complete(text, send, viewer) {
      if (hasLogIds(viewer)) return (await loggedNames(kind, text, send)).map(offer);
      const stored = await textsHolding(kind, text, send, isAdmin(viewer));
      return stored.slice(0, MOST_OFFERED).map((label) => ({ value: label, label }));
    },
    async read(text, send, viewer) {
      if (!hasLogIds(viewer)) return readOnCore(kind, form, text, send, viewer);
      const names = await loggedNames(kind, text, send);
      return {
        parameter: text,
        label: isUuid(text) ? names.find((name) => name.id === text)?.label : undefined,
        others: names.filter(({ is_left_out }) => is_left_out).map(offer),
      };
    },
  };
}

const usernameIn = (text: string): string => partsOf(text).qualifier || text;

/** For a log that shows `Name(username)`. A core would take a bare name for the start of one, or find nothing. */
export const userFilter = nameFilter('user', 'users', {
  from: (stored) => stored,
  otherwise: (typed) => (partsOf(typed).qualifier ? typed : undefined),
});

export const usernameFilter = nameFilter('username', 'users', { from: usernameIn, otherwise: usernameIn });

export const assetFilter = nameFilter('asset', 'assets', {
  from: (stored) => stored,
  otherwise: (typed) => (looksLikeAddress(typed) ? undefined : partsOf(typed).name),
});

/** For the logs of what people do on hosts. */
export const userAndAssetFilters = { user: userFilter, asset: assetFilter };

/** For a log that has no column of assets, but can tell which ones an entry concerns. */
export const assetOnLogIds: ExtraFilter = {
  key: 'asset',
  title: 'audits:asset',
  access: { permission: 'audit', extension: 'logIds' },
};
