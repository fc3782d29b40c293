import type { ReactNode } from 'react';
import type { Tools } from '@kit/ui/useTools';
import type { Entry, Group, Vocabulary } from './ranking';

export interface Offer {
  groups: Group[];
  /** More is on its way, so an Enter that finds nothing yet has to wait. */
  isLoading: boolean;
  /** Stands under the entries, or in their place. */
  note?: string;
  /** What Tab makes of the text, where the highlighted entry has no use for that key. */
  completion?: string;
}

/** A stage works out what one step offers for the text, and leaves the looks to `children`. */
export interface StageProps {
  query: string;
  vocabulary: Vocabulary;
  children: (offer: Offer) => ReactNode;
}

export const leadingTo = (path: string, { navigate }: Tools): Pick<Entry, 'path' | 'run'> => ({
  path,
  run: () => void navigate(path),
});
