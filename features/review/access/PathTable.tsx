import { type ReactNode, useMemo, useState } from 'react';
import { PATH_STATES, type PathState } from '@contract/access/paths';
import type { AccessScope } from '@contract/access/snapshot';
import { LocalList } from '@kit/list/LocalList';
import { useTools } from '@kit/ui/useTools';
import { useSnapshot } from '../data/queries';
import { WhenRead } from '../parts/ReviewFrame';
import { Toggles } from '../parts/Toggles';
import { keyOfRow, useWorkerRows } from '../parts/useWorkerRows';
import type { ReviewWorker } from '../worker/ReviewWorker';
import { useWorked, type Worked } from '../worker/useWorked';
import { type Asked, pathColumns } from './pathColumns';

type Counts = Map<PathState, number>;

const TABLE_IDS = { user: 'pathsOfUser', target: 'pathsToTarget' };

function Paths({ asked, worked: { worker, answer: counts } }: { asked: Asked; worked: Worked<Counts> }): ReactNode {
  const { catalogue, language, t } = useTools();
  const [states, setStates] = useState<PathState[]>([]);
  const columns = useMemo(() => pathColumns(asked, t, language, catalogue), [asked, t, language, catalogue]);
  const options = PATH_STATES.filter((key) => counts.has(key) || states.includes(key)).map((key) => ({
    key,
    text: t(`review:state.${key}`),
    count: counts.get(key) ?? 0,
  }));
  return (
    <LocalList
      id={TABLE_IDS[asked]}
      rows={useWorkerRows(worker, 'paths', states)}
      keyOf={keyOfRow}
      columns={columns}
      empty="review:noPaths"
      tools={() => <Toggles label={t('review:state')} options={options} chosen={states} onChange={setStates} />}
    />
  );
}

const findPaths = (worker: ReviewWorker, snapshot: Blob): Promise<Counts> => worker.run('findPaths', snapshot);

export function PathTable({ scope }: { scope: AccessScope }): ReactNode {
  return (
    <WhenRead reading={useWorked(useSnapshot(scope), findPaths)}>
      {(worked) => <Paths asked={scope.user ? 'user' : 'target'} worked={worked} />}
    </WhenRead>
  );
}
