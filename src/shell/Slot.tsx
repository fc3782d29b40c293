import { type ReactNode, Suspense } from 'react';
import { useCatalogue } from '@kit/registry/catalogue';
import type { ShellPart } from '@kit/registry/manifest';

/** Whatever the features put at one place of the shell. */
export function Slot({ place }: { place: ShellPart['place'] }): ReactNode {
  return useCatalogue()
    .partsAt(place)
    .map(({ id, Component }) => (
      <Suspense key={id}>
        <Component />
      </Suspense>
    ));
}
