import { makeStyles } from '@fluentui/react-components';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import type { Seal } from '@spreadsheets/evidence/head';
import { Column, Note } from '../parts/ReviewFrame';
import { ReviewWorker } from '../worker/ReviewWorker';
import { DifferenceTable } from './DifferenceTable';
import { FileCard } from './FileCard';

const useStyles = makeStyles({
  files: { display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(min(320px, 100%), 1fr))', gap: '12px' },
});

/** The worker starts with the first file, and holds both until the tab is left. */
function useWorkerOnDemand(): () => ReviewWorker {
  const started = useRef<{ worker: ReviewWorker; stopper: AbortController }>(undefined);
  useEffect(() => () => started.current?.stopper.abort(), []);
  return useCallback(() => {
    const stopper = new AbortController();
    started.current ??= { stopper, worker: new ReviewWorker(stopper.signal) };
    return started.current.worker;
  }, []);
}

export function CompareTab(): ReactNode {
  const styles = useStyles();
  const getWorker = useWorkerOnDemand();
  const [first, setFirst] = useState<Seal>();
  const [second, setSecond] = useState<Seal>();
  return (
    <Column>
      <Note text="review:evidence.compareHint" />
      <div className={styles.files}>
        <FileCard side="first" getWorker={getWorker} seal={first} onRead={setFirst} />
        <FileCard side="second" getWorker={getWorker} seal={second} onRead={setSecond} />
      </div>
      {first && second && first.organisation.id !== second.organisation.id && (
        <Note text="review:evidence.twoOrganisations" />
      )}
      {first && second && <DifferenceTable getWorker={getWorker} />}
    </Column>
  );
}
