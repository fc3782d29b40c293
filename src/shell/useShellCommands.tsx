import { ClockRegular } from '@fluentui/react-icons/svg/clock';
import { KeyRegular } from '@fluentui/react-icons/svg/key';
import { KeyboardRegular } from '@fluentui/react-icons/svg/keyboard';
import { OpenRegular } from '@fluentui/react-icons/svg/open';
import { PersonSwapRegular } from '@fluentui/react-icons/svg/person-swap';
import { SignOutRegular } from '@fluentui/react-icons/svg/sign-out';
import { useContext } from 'react';

import { buildUrl, safeUrl, SERVER_PAGES } from '@contract/api/http';
import { type Language, LANGUAGE_NAMES, LANGUAGES } from '@contract/text/language';
import { hasService, isLicensed } from '@contract/settings/publicSettings';
import { isAdminArea } from '@contract/identity/roles';
import type { MenuCommand } from '@kit/commands/CommandControls';
import { type Command, CommandRegistryContext } from '@kit/commands/commandRegistry';
import type { Questionnaire } from '@kit/commands/question';
import { type Catalogue, titleText } from '@kit/registry/catalogue';
import type { ExternalLink } from '@kit/registry/manifest';
import type { MessageKey, TextValues } from '@kit/text/useText';
import { lazyPart } from '@kit/ui/lazyPart';
import { type Tools, useTools } from '@kit/ui/useTools';
import { useAppSelector } from '@store/hooks';
import { preferencesChanged, THEMES } from '@store/preferences';
import type { Viewer } from '@store/viewer';
import { returningHere } from '../StartUpGuard';
import type { ViewSwitch } from '../useViewSwitch';

export type ShellCommands = Record<
  'pages' | 'organisations' | 'area' | 'languages' | 'themes' | 'zones' | 'account' | 'help',
  MenuCommand[]
>;

export const openInNewTab = (url: string): void => void window.open(url, '_blank', 'noopener');

export const canSwitchOrganisation = ({ settings, role }: Viewer): boolean => isLicensed(settings) && isAdminArea(role);

export function linkAddress({ href }: Pick<ExternalLink, 'href'>, { organisation }: Viewer): string {
  return buildUrl(href, { oid: organisation?.id });
}

export function destinationCommand(
  destination: Catalogue['aliases'][number] | ExternalLink,
  { viewer, navigate, t }: Tools,
): Command {
  const { id, title, keys } = destination;
  const section = 'section' in destination ? destination.section : undefined;
  const sectionTitle = (language?: Language): string =>
    section ? t(`navigation:section.${section}`, undefined, language) : '';
  let ownTitle: string | undefined;
  const commandWith = (rest: Omit<Command, 'id' | 'title'>): Command => ({
    id,
    keys,
    // There are hundreds, and until the palette opens only their keys are read.
    get title() {
      return (ownTitle ??= titleText(title, t));
    },
    get hint() {
      return sectionTitle();
    },
    aliases: () =>
      LANGUAGES.flatMap((language) => {
        const own = titleText(title, t, language);
        return section ? [own, `${sectionTitle(language)} ${own}`] : [own];
      }),
    ...rest,
  });
  if ('href' in destination) {
    const blocked = hasService(viewer.settings, destination.service) ? undefined : t(`blocked.${destination.service}`);
    return commandWith({ icon: <OpenRegular />, blocked, run: () => openInNewTab(linkAddress(destination, viewer)) });
  }
  const { path, resource, findBy } = destination;
  if (!path.includes(':id') || !resource) return commandWith({ path, run: () => void navigate(path) });
  const pathFor: Questionnaire['pathFor'] = ([record]) => buildUrl(path, { id: record?.value });

  const questions = [{ title: 'palette.whichRecord', picker: { source: { resource } }, findBy }] as const;
  // Only the palette lists these, and it asks instead of running.
  return commandWith({
    asks: { questions, pathFor, finish: (answers) => void navigate(pathFor(answers)) },
    run: () => undefined,
  });
}

const ShortcutHelp = lazyPart(async () => ({ default: (await import('../palette/ShortcutHelp')).ShortcutHelp }));

/** What can be done from anywhere. The header's menus and the palette show the same commands. */
export function useShellCommands({ toOrganisation, toArea }: ViewSwitch): ShellCommands {
  const tools = useTools();
  const { viewer, catalogue, dialogs, dispatch, reportFailure, t } = tools;

  const registry = useContext(CommandRegistryContext);
  const preferences = useAppSelector((state) => state.preferences);
  const { settings } = viewer;
  const named = (key: MessageKey, values?: TextValues): Pick<Command, 'title' | 'aliases'> => ({
    title: t(key, values),
    aliases: () => LANGUAGES.map((language) => t(key, values, language)),
  });
  const link = (key: MessageKey, url: string | undefined): Command[] =>
    url ? [{ id: key, ...named(key), icon: <OpenRegular />, run: () => openInNewTab(url) }] : [];
  const licencePage = catalogue.linkToPage('settings', { activeTab: 'License' });
  const enterprise = licencePage
    ? [{ id: 'enterprise', ...named('shell.enterprise'), run: () => void tools.navigate(licencePage) }]
    : link('shell.enterprise', safeUrl(settings.HELP_SUPPORT_URL));
  const otherArea = isAdminArea(viewer.role) ? 'user' : 'admin';

  const openApiKeys = async (): Promise<void> => {
    const [{ ApiKeysDialog }] = await Promise.all([import('@features/personal/public'), tools.loadTexts('personal')]);
    await dialogs.open((close) => <ApiKeysDialog onClose={close} />);
  };
  const showShortcuts = (): void => {
    const scopes = registry.activeScopes();
    void dialogs.open((close) => <ShortcutHelp scopes={scopes} onClose={close} />);
  };

  return {
    pages: [
      ...catalogue.pages.filter(
        ({ needsContext, path, resource }) => !needsContext && (resource || !path.includes(':')),
      ),
      ...catalogue.aliases,
      ...catalogue.links,
    ].map((destination) => destinationCommand(destination, tools)),
    organisations: (canSwitchOrganisation(viewer) ? viewer.organisations : []).map(({ id, name }) => ({
      id,
      ...named('switch.organisation', { name }),
      isCurrent: id === viewer.organisation?.id,
      run: () => toOrganisation(id),
    })),
    area:
      viewer.organisations.length > 0
        ? [
            {
              id: 'area',
              ...named(`switch.${otherArea}Area`),
              icon: <PersonSwapRegular />,
              run: () => toArea(otherArea),
            },
          ]
        : [],
    languages: LANGUAGES.map((language) => ({
      id: language,
      ...named('switch.language', { name: LANGUAGE_NAMES[language] }),
      label: LANGUAGE_NAMES[language],
      isCurrent: language === preferences.language,
      run: () => void dispatch(preferencesChanged({ language })),
    })),
    themes: THEMES.map((theme) => ({
      id: theme,
      ...named(`theme.${theme}`),
      isCurrent: theme === preferences.theme,
      run: () => void dispatch(preferencesChanged({ theme })),
    })),
    zones: [false, true].map((isUtc) => ({
      id: `zone.${isUtc}`,
      ...named(isUtc ? 'zone.utc' : 'zone.local'),
      icon: <ClockRegular />,
      isCurrent: isUtc === preferences.isUtc,
      run: () => void dispatch(preferencesChanged({ isUtc })),
    })),
    account: [
      {
        id: 'apiKeys',
        ...named('shell.apiKeys'),
        icon: <KeyRegular />,
        run: () => void openApiKeys().catch(reportFailure),
      },
      {
        id: 'signOut',
        ...named('shell.signOut'),
        icon: <SignOutRegular />,
        run: () => window.location.assign(returningHere(SERVER_PAGES.logout)),
      },
    ],
    help: [
      { id: 'shortcuts', ...named('shortcuts.title'), icon: <KeyboardRegular />, keys: '?', run: showShortcuts },
      ...link('shell.documentation', safeUrl(settings.HELP_DOCUMENT_URL)),
      ...link('shell.support', safeUrl(settings.HELP_SUPPORT_URL)),
      ...(isLicensed(settings) ? [] : enterprise),
    ],
  };
}
