import { useEffect } from 'react';
import { useStore } from 'react-redux';
import { useCatalogue } from '@kit/registry/catalogue';
import type { AppStore } from '@store/store';
import { pageAtRest } from '../start/pageAtRest';
import { loadParts } from './Slot';

/** Fetches the features' parts of the shell behind the first page. */
export function useParts(): void {
  const store = useStore() as AppStore;
  const catalogue = useCatalogue();
  useEffect(() => {
    const mounted = new AbortController();
    void pageAtRest(store, mounted.signal).then(() => (mounted.signal.aborted ? undefined : loadParts(catalogue)));
    return () => mounted.abort();
  }, [store, catalogue]);
}
