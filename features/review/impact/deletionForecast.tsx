import { type Group, groupedBy } from '@contract/access/coverage';
import type { Forecaster } from '@kit/consequences/writes';
import { type Dependant, dependantsOf } from './dependants';
import { excerptOf, FIRST_LINES } from './excerpt';
import { withoutKeptMembers } from './leaving';
import { type Line, Lines } from './Lines';
import { sortedNames } from './sortedNames';
import { recordOf } from './written';

const forecastDeletion: Forecaster = async (writes, context) => {
  const { send, t } = context;
  const deletions = await withoutKeptMembers(writes, send);
  const resource = deletions[0]?.resource;
  const records = deletions.map(recordOf);
  const dependants = resource ? await dependantsOf(resource, records, context) : [];
  if (dependants.length === 0) return undefined;
  const lineOf = async (alike: Group<Dependant>): Promise<Line> => ({
    tone: alike[0].isLoss ? 'loss' : 'warning',
    head: t(alike[0].text),
    names: await sortedNames(alike.map(({ name }) => name)),
  });
  const lines = await Promise.all(groupedBy(dependants, ({ text }) => text).map(lineOf));
  return { content: <Lines label={t('review:tie')} lines={excerptOf(lines, FIRST_LINES)} /> };
};

export default forecastDeletion;
