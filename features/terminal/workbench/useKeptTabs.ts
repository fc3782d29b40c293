import { useEffect, useEffectEvent } from 'react';
import { RESUME_SECONDS } from '@contract/sessions/terminal';
import { readStoredJson, writeStored } from '@store/browser/storage';
import type { WorkbenchTab } from './tabs';

const KEY = 'terminalTabs';

interface KeptTabs {
  address: string;
  time: number;
  tabs: WorkbenchTab[];
  activeKey: string;
}

const address = (): string => window.location.pathname + window.location.search;

/** The tabs that this page had before it was reloaded, where some of their shells may still be waiting. */
export function keptTabs(): KeptTabs | undefined {
  const kept = readStoredJson('sessionStorage', KEY) as KeptTabs | null | undefined;
  const isCurrent = kept?.address === address() && Date.now() - kept.time < RESUME_SECONDS * 1000;
  return isCurrent && Array.isArray(kept.tabs) && kept.tabs.length > 0 ? kept : undefined;
}

/** They are stored only while the page is away, so that a copy of the browser's tab takes no shell from this one. */
export function useKeptTabs(tabs: readonly WorkbenchTab[], activeKey: string): void {
  const keep = useEffectEvent(() => {
    const kept: KeptTabs = { address: address(), time: Date.now(), tabs: tabs.filter((tab) => tab.running), activeKey };
    writeStored('sessionStorage', KEY, JSON.stringify(kept));
  });
  useEffect(() => {
    const listening = new AbortController();
    const forget = (): void => writeStored('sessionStorage', KEY, undefined);
    forget();
    window.addEventListener('pagehide', () => keep(), { signal: listening.signal });
    window.addEventListener('pageshow', forget, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
