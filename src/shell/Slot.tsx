import { type ReactNode, Suspense, useSyncExternalStore } from 'react';
import { type Catalogue, useCatalogue } from '@kit/registry/catalogue';
import type { ShellPart } from '@kit/registry/manifest';
import { PartBoundary } from '@kit/ui/Boundary';

/** Those that have been fetched, or have failed to be. */
const settled = new WeakSet<ShellPart>();
const watchers = new Set<() => void>();

function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** The parts wait for this, so that they do not hold up the first page. */
export async function loadParts({ parts }: Catalogue): Promise<void> {
  await Promise.allSettled(parts.map(({ load }) => load()));
  for (const part of parts) settled.add(part);
  for (const watcher of watchers) watcher();
}

/** Whatever the features put at one place of the shell. One that has failed tries again here, and reports. */
export function Slot({ place }: { place: ShellPart['place'] }): ReactNode {
  const parts = useCatalogue().parts.filter((part) => part.place === place);
  const ready = (): typeof parts => parts.filter((part) => settled.has(part));
  useSyncExternalStore(watch, () => ready().length);
  return ready().map(({ id, Component }) => (
    <PartBoundary key={id}>
      <Suspense>
        <Component />
      </Suspense>
    </PartBoundary>
  ));
}
