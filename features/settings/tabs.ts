import { type ComponentType, lazy } from 'react';
import { type Extension, hasExtension, isLicensed } from '@contract/settings/publicSettings';
import { loadSubscriptionsTab } from '@features/messages/public';
import type { MessageKey } from '@kit/text/useText';
import type { Viewer } from '@store/viewer';
import { directoryPanel } from './panels/directory';
import { cleaningPanel } from './cleaning/panel';
import { basicPanel, otherPanel, terminalPanel } from './panels/general';
import { mailPanel } from './panels/mail';
import type { Panel } from './panels/panel';
import { smsPanel } from './panels/providers';
import { securityPanel } from './panels/security';
import { signInPanel } from './panels/signIn';

export type SettingsTab = { key: string; title: MessageKey; extension?: Extension } & (
  { panel: Panel; Content?: undefined } | { panel?: undefined; Content: ComponentType }
);

const tabOf = (key: string, panel: Panel): SettingsTab => ({ key, title: panel.title, panel });

const TABS: SettingsTab[] = [
  tabOf('Basic', basicPanel),
  tabOf('Email', mailPanel),
  tabOf('Ldap', directoryPanel),
  tabOf('Auth', signInPanel),
  { key: 'SysMessageSub', title: 'settings:tab.subscriptions', Content: lazy(loadSubscriptionsTab) },
  tabOf('SMS', smsPanel),
  tabOf('Terminal', terminalPanel),
  tabOf('Security', securityPanel),
  tabOf('Clean', cleaningPanel),
  {
    key: 'Backups',
    title: 'settings:tab.backups',
    extension: 'backups',
    Content: lazy(() => import('./upkeep/BackupsTab')),
  },
  {
    key: 'Monitoring',
    title: 'settings:tab.monitoring',
    extension: 'metrics',
    Content: lazy(() => import('./upkeep/MonitoringTab')),
  },
  tabOf('Other', otherPanel),
  { key: 'License', title: 'settings:tab.licence', Content: lazy(() => import('./licence/LicenceTab')) },
];

export const tabsFor = ({ settings }: Pick<Viewer, 'settings'>): SettingsTab[] =>
  TABS.filter(
    ({ panel, extension }) =>
      (panel !== smsPanel || isLicensed(settings)) && (!extension || hasExtension(settings, extension)),
  );
