import { type Group, groupedBy } from '@contract/access/coverage';
import { type Forecaster, membersAfter } from '@kit/consequences/writes';
import { Directory } from '@kit/transfer/directory';
import { readAll } from '../data/readAll';
import { excerptOf, FIRST_LINES } from './excerpt';
import { type Line, Lines } from './Lines';
import { sortedNames } from './sortedNames';
import { recordOf, valuesOf } from './written';

/** An asset has one domain, so a domain that is given an asset takes it from another. */
const forecastDomains: Forecaster = async (all, { send, signal, t }) => {
  const writes = all.filter(({ kind }) => kind !== 'delete');
  if (writes.length === 0) return undefined;
  const domains = new Map((await readAll(send, 'domains')).map((domain) => [domain.id, domain]));
  const owners = new Map([...domains.values()].flatMap((domain) => domain.assets.map((id) => [id, domain])));
  /** By asset, the name of the domain that takes it, if one does. */
  const leaving = new Map<string, string | undefined>();
  for (const write of writes) {
    const stored = domains.get(recordOf(write).id);
    const present = stored?.assets ?? [];
    const wanted = new Set(membersAfter(write, 'assets', present));
    for (const id of present) {
      if (!wanted.delete(id) && !leaving.has(id)) leaving.set(id, undefined);
    }
    for (const id of wanted) {
      if (owners.has(id)) leaving.set(id, valuesOf(write).name ?? stored?.name ?? '');
    }
  }
  if (leaving.size === 0) return undefined;
  const assets = new Directory(send, { resource: 'assets' });
  await assets.load(leaving.keys(), signal);
  const headOf = (id: string): string => {
    const to = leaving.get(id);
    return t(to === undefined ? 'review:domain.dropped' : 'review:domain.taken', { from: owners.get(id)?.name, to });
  };
  const lineOf = async (ids: Group<string>): Promise<Line> => ({
    tone: 'warning',
    head: headOf(ids[0]),
    names: await sortedNames(ids.map((id) => assets.index.nameOf(id))),
  });
  const moves = groupedBy(leaving.keys(), (id) => `${owners.get(id)?.id} ${leaving.get(id) ?? ''}`);
  const lines = await Promise.all(moves.map(lineOf));
  return {
    content: <Lines label={t('effect')} lines={excerptOf(lines, FIRST_LINES)} />,
    question: 'review:domain.question',
  };
};

export default forecastDomains;
