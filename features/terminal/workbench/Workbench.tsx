import {
  Button,
  makeStyles,
  mergeClasses,
  MessageBar,
  MessageBarBody,
  Tab,
  TabList,
  tokens,
} from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import { FolderRegular } from '@fluentui/react-icons/svg/folder';
import { PanelLeftRegular } from '@fluentui/react-icons/svg/panel-left';
import { WindowConsoleRegular } from '@fluentui/react-icons/svg/window-console';
import { nanoid } from '@reduxjs/toolkit';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { CONSOLE_BASE } from '@contract/api/http';
import { useText } from '@kit/text/useText';
import { PHONE, useIsPhone } from '@kit/ui/layout';
import { usePageTitle } from '@kit/ui/PageFrame';
import { Placeholder } from '@kit/ui/Placeholder';
import { useViewer } from '@store/hooks';
import { AssetFinder } from './AssetFinder';
import { ConnectionTab } from './ConnectionTab';
import type { TabKind, WorkbenchTab } from './tabs';
import { keptTabs, useKeptTabs } from './useKeptTabs';

const ICONS = { shell: <WindowConsoleRegular />, files: <FolderRegular /> };

const useStyles = makeStyles({
  root: { position: 'relative', flex: 1, minHeight: 0, display: 'flex' },
  side: {
    flexShrink: 0,
    width: '260px',
    display: 'flex',
    flexDirection: 'column',
    borderRight: `1px solid ${tokens.colorNeutralStroke2}`,
    backgroundColor: tokens.colorNeutralBackground2,
    [PHONE]: { position: 'absolute', zIndex: 20, inset: '45px 0 0 0', width: 'auto' },
  },
  heading: {
    display: 'flex',
    alignItems: 'baseline',
    justifyContent: 'space-between',
    gap: '8px',
    padding: '12px 12px 0',
  },
  title: { margin: 0, fontSize: tokens.fontSizeBase400, fontWeight: tokens.fontWeightSemibold },
  home: { color: tokens.colorBrandForegroundLink, textDecorationLine: 'none' },
  main: { flex: 1, minWidth: 0, display: 'flex', flexDirection: 'column' },
  strip: {
    flexShrink: 0,
    height: '44px',
    display: 'flex',
    alignItems: 'center',
    padding: '0 4px',
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
  },
  tabs: { flex: 1, minWidth: 0, overflowX: 'auto' },
  tab: { flexShrink: 0 },
  panel: { position: 'relative', flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column' },
  hidden: { display: 'none' },
});

function Workbench({ kind }: { kind: TabKind }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const title = usePageTitle();
  const isPhone = useIsPhone();
  const product = useViewer().settings.LOGIN_TITLE;
  const [query] = useSearchParams();
  // A link with a type is one to an application.
  const isApplication = query.has('type');
  const linked = isApplication ? null : query.get('login_to');
  const [kept] = useState(keptTabs);
  const [tabs, setTabs] = useState<WorkbenchTab[]>(
    kept?.tabs ??
      (linked ? [{ key: 'linked', kind, asset: linked, systemUser: query.get('system_user') ?? undefined }] : []),
  );
  const [activeKey, setActiveKey] = useState(kept?.activeKey ?? 'linked');
  const [isSideOpen, setSideOpen] = useState(tabs.length === 0 || !isPhone);
  const [focusRequests, setFocusRequests] = useState(tabs.length > 0 ? 0 : 1);
  const active = tabs.find(({ key }) => key === activeKey) ?? tabs.at(-1);
  useKeptTabs(tabs, activeKey);

  const open = (tab: Omit<WorkbenchTab, 'key'>): void => {
    const key = nanoid();
    setTabs((others) => [...others, { ...tab, key }]);
    setActiveKey(key);
    if (isPhone) setSideOpen(false);
  };
  const findAsset = (): void => {
    setSideOpen(true);
    setFocusRequests(focusRequests + 1);
  };
  const closeActive = (): void => {
    setTabs(tabs.filter((tab) => tab !== active));
    if (tabs.length === 1) findAsset();
  };
  const turn = (step: number): void =>
    setActiveKey(tabs.at(((active ? tabs.indexOf(active) : 0) + step) % tabs.length)?.key ?? '');

  // A shell has a use for nearly every other key, so these are taken before the terminal sees them.
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const chords: Record<string, () => void> = {
      KeyK: findAsset,
      KeyW: closeActive,
      Comma: () => turn(-1),
      Period: () => turn(1),
    };
    const run = event.ctrlKey && event.altKey && !event.getModifierState('AltGraph') && chords[event.code];
    if (!run) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener, true);
    return () => window.removeEventListener('keydown', listener, true);
  }, []);
  useEffect(() => {
    document.title = [active?.hostname, title, product].filter(Boolean).join(' · ');
  }, [active?.hostname, title, product]);

  return (
    <div className={styles.root}>
      <aside className={mergeClasses(styles.side, !isSideOpen && styles.hidden)}>
        <div className={styles.heading}>
          <h1 className={styles.title}>{title}</h1>
          <a className={styles.home} href={`${CONSOLE_BASE}/`} target="_blank" rel="noreferrer">
            {t('terminal:console')}
          </a>
        </div>
        <AssetFinder focusRequests={focusRequests} onChoose={(asset, hostname) => open({ kind, asset, hostname })} />
      </aside>
      <main className={styles.main}>
        <div className={styles.strip}>
          <Button
            appearance="subtle"
            icon={<PanelLeftRegular />}
            aria-label={t('navigation:myAssets')}
            aria-expanded={isSideOpen}
            title={`${t('terminal:findAsset')} (Ctrl+Alt+K)`}
            onClick={() => (isSideOpen ? setSideOpen(false) : findAsset())}
          />
          {active && (
            <>
              <TabList
                className={styles.tabs}
                selectedValue={active.key}
                onTabSelect={(_, { value }) => setActiveKey(String(value))}
              >
                {tabs.map((tab) => (
                  <Tab key={tab.key} value={tab.key} className={styles.tab} icon={ICONS[tab.kind]}>
                    {tab.hostname ?? title}
                  </Tab>
                ))}
              </TabList>
              <Button
                appearance="subtle"
                icon={<DismissRegular />}
                aria-label={t('terminal:closeTab')}
                title={`${t('terminal:closeTab')} (Ctrl+Alt+W)`}
                onClick={closeActive}
              />
            </>
          )}
        </div>
        {isApplication && !active && (
          <MessageBar intent="warning" shape="square">
            <MessageBarBody>{t('blocked.otherProtocols')}</MessageBarBody>
          </MessageBar>
        )}
        {!active && <Placeholder icon={ICONS[kind]} title={t('terminal:chooseAsset')} detail={t('terminal:keys')} />}
        {tabs.map((tab) => (
          <div
            key={tab.key}
            role="tabpanel"
            aria-label={tab.hostname}
            className={tab === active ? styles.panel : styles.hidden}
          >
            <ConnectionTab
              tab={tab}
              isActive={tab === active}
              onOpen={open}
              onChange={(changes) =>
                setTabs((all) => all.map((each) => (each.key === tab.key ? { ...each, ...changes } : each)))
              }
            />
          </div>
        ))}
      </main>
    </div>
  );
}

export const TerminalPage = (): ReactNode => <Workbench kind="shell" />;
export const FilesPage = (): ReactNode => <Workbench kind="files" />;
