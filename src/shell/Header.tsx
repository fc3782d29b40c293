import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { DarkThemeRegular } from '@fluentui/react-icons/svg/dark-theme';
import { LocalLanguageRegular } from '@fluentui/react-icons/svg/local-language';
import { NavigationRegular } from '@fluentui/react-icons/svg/navigation';
import { PersonRegular } from '@fluentui/react-icons/svg/person';
import { QuestionCircleRegular } from '@fluentui/react-icons/svg/question-circle';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { WindowConsoleRegular } from '@fluentui/react-icons/svg/window-console';
import type { ReactElement, ReactNode } from 'react';
import { SERVER_PAGES } from '@contract/api/http';
import { hasExtension, hasService } from '@contract/settings/publicSettings';
import { CommandButton, CommandMenu, type MenuCommand } from '@kit/commands/CommandControls';
import { Keys } from '@kit/commands/Keys';
import { useText } from '@kit/text/useText';
import { PHONE, TRUNCATE, useIsPhone } from '@kit/ui/layout';
import { useViewer } from '@store/hooks';
import { PALETTE_KEYS } from '@kit/commands/bindings';
import { Initials } from './Initials';
import { Slot } from './Slot';
import { linkAddress, openInNewTab, type ShellCommands } from './useShellCommands';

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    display: 'flex',
    alignItems: 'center',
    gap: '2px',
    height: '48px',
    padding: '0 12px',
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
    [PHONE]: { padding: '0 4px' },
  },
  search: {
    display: 'flex',
    alignItems: 'center',
    gap: '8px',
    width: '360px',
    height: '32px',
    margin: '0 auto 0 6px',
    padding: '0 10px',
    border: 'none',
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground3,
    color: tokens.colorNeutralForeground3,
    font: 'inherit',
    cursor: 'pointer',
    '& > svg': { flexShrink: 0, fontSize: '16px' },
    [PHONE]: { width: 'auto' },
  },
  searchText: { ...TRUNCATE, flex: 1, textAlign: 'left', [PHONE]: { display: 'none' } },
  wideOnly: { [PHONE]: { display: 'none' } },
  badge: {
    ...TRUNCATE,
    marginRight: '6px',
    padding: '0 6px',
    border: `1px solid ${tokens.colorPaletteYellowBorder1}`,
    borderRadius: tokens.borderRadiusCircular,
    backgroundColor: tokens.colorPaletteYellowBackground1,
    color: tokens.colorPaletteYellowForeground1,
    fontSize: tokens.fontSizeBase200,
    fontWeight: tokens.fontWeightSemibold,
    lineHeight: '18px',
    [PHONE]: { padding: '2px 8px', fontSize: '10px', lineHeight: '11px', textAlign: 'center', whiteSpace: 'normal' },
  },
  account: {
    gap: '8px',
    minWidth: 0,
    maxWidth: '220px',
    padding: '4px 6px',
    fontWeight: tokens.fontWeightRegular,
    [PHONE]: { flexShrink: 0 },
  },
  name: { ...TRUNCATE, [PHONE]: { display: 'none' } },
});

function OptionMenu({
  label,
  icon,
  options,
}: {
  label: string;
  icon: ReactElement;
  options: MenuCommand[];
}): ReactNode {
  return (
    <CommandMenu commands={options} hint={label}>
      <Button appearance="subtle" icon={icon} aria-label={label} />
    </CommandMenu>
  );
}

interface HeaderProps {
  commands: ShellCommands;
  onToggleSidebar: () => void;
  onOpenPalette: () => void;
}

export function Header({ commands, onToggleSidebar, onOpenPalette }: HeaderProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const viewer = useViewer();
  const isPhone = useIsPhone();
  const { profile, settings } = viewer;
  const terminal = {
    id: 'webTerminal',
    title: t('navigation:webTerminal'),
    icon: <WindowConsoleRegular />,
    blocked: hasService(settings, 'terminal') ? undefined : t('blocked.terminal'),
    run: () => openInNewTab(linkAddress({ href: SERVER_PAGES.webTerminal }, viewer)),
  };
  const profilePage = commands.pages
    .filter(({ id }) => id === 'profile')
    .map((command) => ({ ...command, icon: <PersonRegular /> }));
  // A phone's header has no room for these.
  const tuckedAway = isPhone ? [terminal, ...commands.help] : [];
  return (
    <header className={styles.root}>
      <Button
        appearance="subtle"
        icon={<NavigationRegular />}
        aria-label={t('shell.toggleMenu')}
        onClick={onToggleSidebar}
      />
      <button type="button" className={styles.search} aria-label={t('palette.prompt')} onClick={onOpenPalette}>
        <SearchRegular />
        <span className={styles.searchText}>{t('palette.prompt')}</span>
        <span className={styles.wideOnly}>
          <Keys keys={PALETTE_KEYS} />
        </span>
      </button>
      {hasExtension(settings, 'sampleData') && <span className={styles.badge}>{t('shell.sampleData')}</span>}
      <Slot place="header" />
      {!isPhone && <OptionMenu label={t('shell.help')} icon={<QuestionCircleRegular />} options={commands.help} />}
      <OptionMenu label={t('shell.language')} icon={<LocalLanguageRegular />} options={commands.languages} />
      <OptionMenu label={t('shell.theme')} icon={<DarkThemeRegular />} options={commands.themes} />
      {!isPhone && <CommandButton command={terminal} appearance="subtle" iconOnly />}
      <CommandMenu commands={[...profilePage, ...commands.area, ...tuckedAway, ...commands.account]}>
        <Button
          appearance="subtle"
          className={styles.account}
          aria-label={t('pair', { name: t('shell.account'), value: profile.name })}
        >
          <Initials name={profile.name} />
          <span className={styles.name}>{profile.name}</span>
        </Button>
      </CommandMenu>
    </header>
  );
}
