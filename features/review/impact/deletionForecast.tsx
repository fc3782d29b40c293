import { type Group, groupedBy } from '@contract/access/coverage';
import type { Forecaster } from '@kit/consequences/writes';
import { type Dependant, dependantsOf } from './dependants';
import { subjectOf } from './snapshotAfter';
import { withoutKeptMembers } from './leaving';
import { type Line, Lines } from './Lines';

const forecastDeletion: Forecaster = async (writes, context) => {
  const { send, t } = context;
  const deletions = await withoutKeptMembers(writes, send);
  const resource = deletions[0]?.resource;
  const records = deletions.map((write) => ({ ...write.record, id: subjectOf(write) }));
  const dependants = resource ? await dependantsOf(resource, records, context) : [];
  if (dependants.length === 0) return undefined;
  const lineOf = (alike: Group<Dependant>): Line => ({
    tone: alike[0].isLoss ? 'loss' : 'warning',
    head: t(alike[0].text),
    names: alike.map(({ name }) => name),
  });
  const items = groupedBy(dependants, ({ text }) => text);
  return { content: <Lines label={t('review:tie')} items={items} lineOf={lineOf} /> };
};

export default forecastDeletion;
