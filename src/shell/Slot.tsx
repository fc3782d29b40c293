import { type ReactNode, Suspense } from 'react';
import { useCatalogue } from '@kit/registry/catalogue';
import type { ShellPart } from '@kit/registry/manifest';
import { PartBoundary } from '@kit/ui/Boundary';

/** Whatever the features put at one place of the shell. */
export function Slot({ place }: { place: ShellPart['place'] }): ReactNode {
  return useCatalogue()
    .partsAt(place)
    .map(({ id, Component }) => (
      <PartBoundary key={id}>
        <Suspense>
          <Component />
        </Suspense>
      </PartBoundary>
    ));
}
