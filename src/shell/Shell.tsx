import { makeStyles, tokens } from '@fluentui/react-components';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import { CommandScope } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { useIsPhone } from '@kit/ui/layout';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { preferencesChanged } from '@store/preferences';
import { PaletteHost } from '../palette/PaletteHost';
import type { ViewSwitch } from '../useViewSwitch';
import { Footer } from './Footer';
import { Header } from './Header';
import { PasswordBanner } from './PasswordBanner';
import { Sidebar } from './Sidebar';
import { Slot } from './Slot';
import { useParts } from './useParts';
import { useShellCommands } from './useShellCommands';

const MenuDrawer = lazy(() => import('./MenuDrawer'));

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, display: 'flex' },
  column: { flex: 1, minWidth: 0, display: 'flex', flexDirection: 'column' },
  main: { flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column', overflowY: 'auto', outlineStyle: 'none' },
  skip: {
    position: 'absolute',
    zIndex: 10,
    top: '8px',
    left: '8px',
    padding: '8px 12px',
    border: 'none',
    backgroundColor: tokens.colorBrandBackground,
    color: tokens.colorNeutralForegroundOnBrand,
    font: 'inherit',
    ':not(:focus)': { clipPath: 'inset(50%)' },
  },
});

export function Shell({ viewSwitch, children }: { viewSwitch: ViewSwitch; children: ReactNode }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const isPhone = useIsPhone();
  const isSidebarOpen = useAppSelector(({ preferences }) => preferences.isSidebarOpen);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const commands = useShellCommands(viewSwitch);
  useParts();
  const openPalette = useRef<() => void>(null);
  const toggleSidebar = (): void =>
    isPhone ? setDrawerOpen(true) : void dispatch(preferencesChanged({ isSidebarOpen: !isSidebarOpen }));
  const { pages, organisations, area, languages, themes, zones, account, help } = commands;
  return (
    <div className={styles.root}>
      <CommandScope title={t('palette.goTo')} rank="global" commands={pages} />
      <CommandScope
        title={t('palette.switch')}
        rank="global"
        commands={[...organisations, ...area, ...languages, ...themes, ...zones].filter(({ isCurrent }) => !isCurrent)}
      />
      <CommandScope title={t('palette.general')} rank="global" commands={[...help, ...account]} />
      <button type="button" className={styles.skip} onClick={() => main.current?.focus()}>
        {t('shell.skip')}
      </button>
      {isPhone ? (
        <Suspense>
          <MenuDrawer isOpen={isDrawerOpen} onClose={() => setDrawerOpen(false)}>
            <Sidebar isOpen onOrganisation={viewSwitch.toOrganisation} onNavigate={() => setDrawerOpen(false)} />
          </MenuDrawer>
        </Suspense>
      ) : (
        <Sidebar isOpen={isSidebarOpen} onOrganisation={viewSwitch.toOrganisation} />
      )}
      <div className={styles.column}>
        <Header commands={commands} onToggleSidebar={toggleSidebar} onOpenPalette={() => openPalette.current?.()} />
        <main ref={main} tabIndex={-1} className={styles.main}>
          <Slot place="banner" />
          <PasswordBanner />
          {children}
        </main>
        <Footer />
      </div>
      <PaletteHost openRef={openPalette} />
    </div>
  );
}
