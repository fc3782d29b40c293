import { makeStyles, Tab, TabList, tokens } from '@fluentui/react-components';
import { type ReactNode, Suspense, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { readCookie, writeCookie } from '@store/browser/cookies';
import { CommandScope } from '../commands/CommandScope';
import { useText } from '../text/useText';
import { Loading } from './Placeholder';

export const TAB_PARAMETER = 'activeTab';

/** Parameters that say which record a page is about, and so outlast a change of tab. */
const KEPT_PARAMETERS = ['oid', 'user'];

const useStyles = makeStyles({
  strip: {
    flexShrink: 0,
    overflowX: 'auto',
    marginLeft: '-10px',
    boxShadow: `inset 0 -1px 0 ${tokens.colorNeutralStroke2}`,
  },
  tab: { flexShrink: 0 },
  panel: { flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column' },
});

/** In a narrow window the strip scrolls sideways. The first tab is in sight anyway, and asking forces a layout. */
const reveal = (tab: HTMLElement | null): void => tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

export interface TabEntry {
  /** The value of `activeTab`, in any case. */
  key: string;
  title: string;
  /** Why it cannot be opened. */
  blocked?: string;
  content: ReactNode;
}

/** The address decides the tab, then the cookie, then the order. The keys 1 to 9 switch. */
export function Tabs({ tabs }: { tabs: readonly TabEntry[] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [query, setQuery] = useSearchParams();
  const [remembered] = useState(() => readCookie(TAB_PARAMETER));
  const named = (key: string | null | undefined): TabEntry | undefined =>
    tabs.find((tab) => !tab.blocked && tab.key.toLowerCase() === key?.toLowerCase());
  const active = named(query.get(TAB_PARAMETER)) ?? named(remembered) ?? tabs[0];
  const open = (key: string): void => {
    writeCookie(TAB_PARAMETER, key, 1);
    // The filters in the address belong to the tab that is being left.
    setQuery([...[...query].filter(([name]) => KEPT_PARAMETERS.includes(name)), [TAB_PARAMETER, key]], {
      replace: true,
    });
  };
  if (!active) return null;
  const commands = tabs.map(({ key, title, blocked }, index) => ({
    id: key,
    title,
    blocked,
    keys: index < 9 ? String(index + 1) : undefined,
    run: () => open(key),
  }));
  const hasChoice = tabs.length > 1;
  return (
    <>
      {hasChoice && <CommandScope title={t('tabs')} rank="page" commands={commands} />}
      {hasChoice && (
        <TabList
          className={styles.strip}
          selectedValue={active.key}
          onTabSelect={(_, { value }) => open(String(value))}
        >
          {tabs.map(({ key, title, blocked }) => (
            <Tab
              key={key}
              ref={key === active.key && active !== tabs[0] ? reveal : undefined}
              value={key}
              className={styles.tab}
              disabled={!!blocked}
              title={blocked}
            >
              {title}
            </Tab>
          ))}
        </TabList>
      )}
      <div
        key={active.key}
        className={styles.panel}
        role={hasChoice ? 'tabpanel' : undefined}
        aria-label={hasChoice ? active.title : undefined}
      >
        <Suspense fallback={<Loading />}>{active.content}</Suspense>
      </div>
    </>
  );
}
