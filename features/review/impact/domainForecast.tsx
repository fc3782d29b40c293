import { groupedBy } from '@contract/access/coverage';
import { textOf, textsOf } from '@contract/api/json';
import { type Forecaster, membersAfter } from '@kit/consequences/writes';
import { Directory } from '@kit/transfer/directory';
import { readAll } from '../data/fromCore';
import { type Line, Lines } from './Lines';

/** An asset has one domain, so a domain that is given an asset takes it from another. */
const forecastDomains: Forecaster = async (all, { send, t }) => {
  const writes = all.filter(({ kind }) => kind !== 'delete');
  if (writes.length === 0) return undefined;
  const domains = new Map((await readAll(send, 'domains')).map((domain) => [textOf(domain.id), domain]));
  const owners = new Map([...domains.values()].flatMap((domain) => textsOf(domain.assets).map((id) => [id, domain])));
  /** By asset, the name of the domain that takes it, if one does. */
  const leaving = new Map<string, string | undefined>();
  for (const write of writes) {
    const stored = domains.get(textOf(write.record.id));
    const present = textsOf(stored?.assets);
    const wanted = new Set(membersAfter(write, 'assets', present));
    for (const id of present) {
      if (!wanted.delete(id) && !leaving.has(id)) leaving.set(id, undefined);
    }
    for (const id of wanted) {
      if (owners.has(id)) leaving.set(id, textOf(write.values?.name ?? stored?.name));
    }
  }
  if (leaving.size === 0) return undefined;
  const assets = new Directory(send, { resource: 'assets' });
  await assets.load(leaving.keys(), new AbortController().signal);
  const headOf = (id: string): string => {
    const to = leaving.get(id);
    return t(to === undefined ? 'review:domain.dropped' : 'review:domain.taken', {
      from: textOf(owners.get(id)?.name),
      to,
    });
  };
  const lineOf = (ids: [string, ...string[]]): Line => ({
    tone: 'warning',
    head: headOf(ids[0]),
    names: ids.map((id) => assets.index.nameOf(id)),
  });
  return {
    content: <Lines label={t('effect')} items={groupedBy(leaving.keys(), headOf)} lineOf={lineOf} />,
    question: 'review:domain.question',
  };
};

export default forecastDomains;
