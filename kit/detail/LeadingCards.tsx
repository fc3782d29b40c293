import { makeStyles } from '@fluentui/react-components';
import { type ReactNode, Suspense } from 'react';
import { useCatalogue } from '../registry/catalogue';
import type { ExtraCard } from '../registry/manifest';
import { PartBoundary } from '../ui/Boundary';
import { Loading } from '../ui/Placeholder';
import { useShownRecord } from './record';

const useStyles = makeStyles({
  root: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: '16px', paddingBottom: '16px' },
  halves: { display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(min(320px, 100%), 1fr))', gap: '16px' },
});

/** Puts the cards that features have for a record above `children`, which wait for their code and so do not jump. */
export function LeadingCards({ children }: { children: ReactNode }): ReactNode {
  const shown = useShownRecord();
  const styles = useStyles();
  const cards = useCatalogue().cardsOf(shown.source.resource);
  if (cards.length === 0) return children;
  const at = (wanted: ExtraCard['place']): ReactNode =>
    cards
      .filter(({ place }) => place === wanted)
      .map(({ Component }, index) => (
        <PartBoundary key={index}>
          <Component {...shown} />
        </PartBoundary>
      ));
  return (
    <Suspense fallback={<Loading />}>
      <div className={styles.root}>
        {at('top')}
        <div className={styles.halves}>
          {at('left')}
          {at('right')}
        </div>
        {children}
      </div>
    </Suspense>
  );
}
