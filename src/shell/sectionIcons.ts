import type { FluentIcon } from '@fluentui/react-icons';
import { AppsRegular } from '@fluentui/react-icons/svg/apps';
import { BuildingRegular } from '@fluentui/react-icons/svg/building';
import { ClipboardTaskRegular } from '@fluentui/react-icons/svg/clipboard-task';
import { DesktopPulseRegular } from '@fluentui/react-icons/svg/desktop-pulse';
import { FlashRegular } from '@fluentui/react-icons/svg/flash';
import { FolderRegular } from '@fluentui/react-icons/svg/folder';
import { GaugeRegular } from '@fluentui/react-icons/svg/gauge';
import { HistoryRegular } from '@fluentui/react-icons/svg/history';
import { KeyMultipleRegular } from '@fluentui/react-icons/svg/key-multiple';
import { KeyRegular } from '@fluentui/react-icons/svg/key';
import { LockClosedRegular } from '@fluentui/react-icons/svg/lock-closed';
import { PeopleRegular } from '@fluentui/react-icons/svg/people';
import { PersonSearchRegular } from '@fluentui/react-icons/svg/person-search';
import { ServerRegular } from '@fluentui/react-icons/svg/server';
import { SettingsRegular } from '@fluentui/react-icons/svg/settings';
import { ShieldCheckmarkRegular } from '@fluentui/react-icons/svg/shield-checkmark';
import { TicketDiagonalRegular } from '@fluentui/react-icons/svg/ticket-diagonal';
import { WindowConsoleRegular } from '@fluentui/react-icons/svg/window-console';
import type { SectionName } from '@kit/registry/manifest';

export const SECTION_ICONS: Record<SectionName, FluentIcon> = {
  dashboard: GaugeRegular,
  myAssets: ServerRegular,
  myApps: AppsRegular,
  requestAccess: KeyRegular,
  myRequests: TicketDiagonalRegular,
  users: PeopleRegular,
  assets: ServerRegular,
  applications: AppsRegular,
  accounts: KeyMultipleRegular,
  permissions: ShieldCheckmarkRegular,
  acl: LockClosedRegular,
  sessions: DesktopPulseRegular,
  jobs: ClipboardTaskRegular,
  audits: HistoryRegular,
  review: PersonSearchRegular,
  batchCommand: ClipboardTaskRegular,
  platform: BuildingRegular,
  settings: SettingsRegular,
  webTerminal: WindowConsoleRegular,
  fileManager: FolderRegular,
  emergency: FlashRegular,
};
