import type { ComponentType } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { ResourceName, RowOf } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { CoreService } from '@contract/settings/publicSettings';
import type { Namespace, NavigationKey } from '@locales/console';
import type { NamedResource } from '@locales/resourceNames';
import type { Action } from '../actions/action';
import type { Command } from '../commands/commandRegistry';
import type { Check } from '../attention/check';
import type { Forecaster } from '../consequences/writes';
import type { RecordPart } from '../detail/record';
import { loadClock } from '../text/clock';
import type { MessageKey } from '../text/useText';
import type { Tools } from '../ui/useTools';
import type { Access } from './access';
import { GenericDetail, GenericForm } from './genericPages';

/** The groups of the sidebar, in order. */
export const SECTIONS = [
  'dashboard',
  'myAssets',
  'myApps',
  'requestAccess',
  'myRequests',
  'batchCommand',
  'users',
  'assets',
  'applications',
  'accounts',
  'permissions',
  'acl',
  'sessions',
  'jobs',
  'audits',
  'review',
  'platform',
  'settings',
  'webTerminal',
  'fileManager',
  'emergency',
] as const;

export type SectionName = (typeof SECTIONS)[number];
export type ScreenKind = 'list' | 'create' | 'update' | 'detail';
/** What the palette offers for a record, besides opening it. */
export interface RecordParts {
  actions?: readonly Action[];
  tabs?: readonly { key: string; title: MessageKey; when?(record: AnyRow): boolean }[];
}

export type Screens = Partial<Record<ScreenKind, ComponentType>> & RecordParts;

type Loader<Module> = () => Promise<{ default: Module }>;

/** A title in either language: a text of its own, or a resource's noun within one. */
export interface Title {
  key: NavigationKey;
  noun?: NavigationKey;
}

interface Destination {
  id: string;
  title: Title;
  access: Access;
  /** Where it stands in the sidebar. Without one it is left out of the menu. */
  section?: SectionName;
  keys?: string;
}

export interface Page extends Destination {
  path: string;
  load: Loader<ComponentType>;
  /** The id of the menu entry to highlight, where that is not the page itself. */
  parent?: string;
  /** The resource whose record fills the path's `:id`. */
  resource?: ResourceName;
  /** It makes sense only with a query that another page supplies, so the palette does not offer it. */
  needsContext?: boolean;
  /** The palette finds this page's records as the user types, by `search` or by the filter that is named here. */
  findBy?: string;
  loadRecordParts?: () => Promise<RecordParts>;
  /** It fills the window, with no shell around it. */
  isBare?: boolean;
  /** Which of its resource's screens it is. A list stays mounted for a while after it is left. */
  kind?: ScreenKind;
  /** Its first rows are not simply its resource's first page, so they cannot be asked for ahead of its code. */
  hasOwnQuery?: boolean;
}

/** A page that the server, or a service beside it, renders. It opens in a new tab. */
export interface ExternalLink extends Destination {
  href: string;
  service: CoreService;
}

/** A tab that a feature adds to another feature's detail page. */
export interface ExtraTab<Name = ResourceName, Item = AnyRow> {
  resource: Name;
  key: string;
  title: NavigationKey;
  access: Access;
  when?(record: Item): boolean;
  load: Loader<RecordPart<Item>>;
}

export type TabOn<Name extends ResourceName> = ExtraTab<Name, RowOf<Name>>;

/** What a feature shows above the facts of a detail page: across the page, or in one half of it. */
export interface ExtraCard<Name = ResourceName, Item = AnyRow> {
  resource: Name;
  place: 'top' | 'left' | 'right';
  load: Loader<RecordPart<Item>>;
}

/** Row actions that a feature adds to another feature's list, detail page and palette entries. */
export interface ExtraActions<Name = ResourceName, Item = AnyRow> {
  resource: Name;
  access: Access;
  load: Loader<readonly Action<Item>[]>;
}

/**
 * Commands that belong to no list, and ask for records. They take part in sentences, and stand in the palette's menu of
 * each record that one of their questions takes.
 */
export interface ExtraCommands {
  access: Access;
  load: Loader<(tools: Tools) => readonly Command[]>;
}

/** What a feature can say about writes before they happen, in whichever form, confirmation or import makes them. */
export interface WritePreview {
  /** The resources whose deletion it is told of, each with the fields whose change it is told of too. */
  watches: Readonly<Partial<Record<ResourceName, readonly string[]>>>;
  access: Access;
  load: Loader<Forecaster>;
}

export interface IndexEntry {
  id: string;
  title: string;
  aliases?: () => readonly string[];
  /** Where it is, such as the tab that a setting stands on. */
  hint?: string;
  path: string;
}

/** Places too many to list at start-up, such as single settings. The palette loads them once the user types. */
export interface PaletteIndex {
  access: Access;
  /** It is asked anew for each text, and what it finds stands among the records. */
  isSearch?: true;
  load: Loader<(tools: Tools, text?: string) => Promise<readonly IndexEntry[]>>;
}

/** A name that the palette knows a page by, or one view of it. It exists for whoever may see that page. */
export interface Alias {
  title: NavigationKey;
  page: string;
  query?: Parameters;
}

/** Something that stands on every page: a button in the header, or a banner above the title. */
export interface ShellPart {
  id: string;
  place: 'header' | 'banner';
  access: Access;
  load: Loader<ComponentType>;
}

export interface Feature {
  /** The namespaces that its pages and tabs use. */
  texts: readonly Namespace[];
  pages: readonly Page[];
  links?: readonly ExternalLink[];
  tabs?: readonly { [Name in ResourceName]: TabOn<Name> }[ResourceName][];
  actions?: readonly { [Name in ResourceName]: ExtraActions<Name, RowOf<Name>> }[ResourceName][];
  commands?: readonly ExtraCommands[];
  cards?: readonly { [Name in ResourceName]: ExtraCard<Name, RowOf<Name>> }[ResourceName][];
  /** Its lines under the dashboard's "Needs attention". */
  checks?: Loader<readonly Check[]>;
  previews?: readonly WritePreview[];
  aliases?: readonly Alias[];
  indexes?: readonly PaletteIndex[];
  parts?: readonly ShellPart[];
  /** A section's own path leads to the first of its pages that the viewer may see. */
  sectionPaths?: Readonly<Record<string, SectionName>>;
}

/** A resource needs its names in `locales/resources.json`. */
type TitledResource = ResourceName & NamedResource;

interface ResourceManifest extends Pick<
  Page,
  'access' | 'section' | 'keys' | 'parent' | 'needsContext' | 'findBy' | 'hasOwnQuery'
> {
  routes: Partial<Record<ScreenKind, string>>;
  load: Loader<Screens>;
}

export const pageId = (resource: ResourceName, kind: ScreenKind): string => `${resource}.${kind}`;

export function crud(base: string): Record<ScreenKind, string> {
  return { list: base, create: `${base}/create`, update: `${base}/:id/update`, detail: `${base}/:id` };
}

export function defineResource(
  resource: TitledResource,
  { routes, load, section, keys, findBy, hasOwnQuery, ...shared }: ResourceManifest,
): Page[] {
  return (Object.entries(routes) as [ScreenKind, string][]).map(([kind, path]) => ({
    id: pageId(resource, kind),
    path,
    resource,
    kind,
    ...(kind === 'list'
      ? { title: { key: resource }, section, keys, hasOwnQuery }
      : { title: { key: kind, noun: `${resource}.noun` }, parent: pageId(resource, 'list') }),
    ...(kind === 'detail' && { findBy, loadRecordParts: async () => (await load()).default }),
    ...shared,
    async load() {
      const generic = kind === 'list' ? undefined : kind === 'detail' ? GenericDetail : GenericForm;
      // Most lists with a query of their own have a period.
      const [screens] = await Promise.all([load(), generic?.load(), hasOwnQuery && loadClock()]);
      const screen = screens.default[kind];
      if (!screen) throw new Error(`${resource} has a ${kind} route but no such screen`);
      return { default: screen };
    },
  }));
}

/** For a screen that is not one of a resource's four. */
export function definePage(id: NavigationKey, page: Omit<Page, 'id' | 'title'>): Page {
  return { id, title: { key: id }, ...page };
}
