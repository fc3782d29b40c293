import { useState } from 'react';
import type { Excerpt } from './excerpt';

/** Each request for more adds a step, which is as much as a page lays out without a pause. */
export function useExcerpt<Item>(
  excerpt: Excerpt<Item>,
  step: number,
): { shown: readonly Item[]; hiddenCount: number; showMore: () => void } {
  const [further, setFurther] = useState<readonly Item[]>([]);
  const shown = [...excerpt.first, ...further];
  return {
    shown,
    hiddenCount: excerpt.count - shown.length,
    showMore: () => void excerpt.read(shown.length, step).then((more) => setFurther([...further, ...more])),
  };
}
