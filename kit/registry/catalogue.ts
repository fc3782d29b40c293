import { type ComponentType, createContext, useContext } from 'react';
import { matchPath, matchRoutes, type Params } from 'react-router-dom';
import type { ResourceName } from '@contract/endpoints';
import { buildUrl, type Parameters, SERVER_PAGES } from '@contract/api/http';
import type { Language } from '@contract/text/language';
import type { Namespace } from '@locales/console';
import type { ShownRecord } from '../detail/record';
import type { Translate } from '../text/useText';
import { type LazyPart, lazyPart } from '../ui/lazyPart';
import { allows, type Standing } from './access';
import {
  type Alias,
  type ExternalLink,
  type ExtraActions,
  type ExtraCommands,
  type ExtraCard,
  type ExtraTab,
  type Feature,
  type Page,
  pageId,
  type PaletteIndex,
  type ScreenKind,
  type SectionName,
  SECTIONS,
  type ShellPart,
  type Title,
  type WritePreview,
} from './manifest';

export type WithComponent<Entry, Props = object> = Entry & { Component: ComponentType<Props> };

export interface PageMatch {
  page: WithComponent<Page>;
  params: Params;
}

export interface MenuSection {
  name: SectionName;
  entries: (Page | ExternalLink)[];
}

/** Every feature's pages and tabs, each with a component that loads its code and texts on first use. */
export interface Contents {
  pages: WithComponent<Page>[];
  tabs: WithComponent<ExtraTab, ShownRecord>[];
  cards: (ExtraCard & { Component: LazyPart<ShownRecord> })[];
  checks: NonNullable<Feature['checks']>[];
  parts: WithComponent<ShellPart>[];
  actions: ExtraActions[];
  commands: ExtraCommands[];
  previews: WritePreview[];
  indexes: PaletteIndex[];
  links: ExternalLink[];
  aliases: Alias[];
  sectionPaths: [path: string, section: SectionName][];
}

export function collectContents(
  features: readonly Feature[],
  loadTexts: (namespaces: readonly Namespace[]) => Promise<unknown>,
): Contents {
  const withTexts =
    <Loaded>(load: () => Promise<Loaded>, { texts }: Feature) =>
    async (): Promise<Loaded> =>
      (await Promise.all([load(), loadTexts(texts)]))[0];
  const withComponent = <Entry extends Pick<Page, 'load'>>(entry: Entry, feature: Feature): WithComponent<Entry> => {
    const Component = lazyPart(withTexts(entry.load, feature));
    return { ...entry, load: Component.load, Component };
  };
  return {
    pages: features.flatMap((feature) =>
      feature.pages.map((page) => ({
        ...withComponent(page, feature),
        loadRecordParts: page.loadRecordParts && withTexts(page.loadRecordParts, feature),
      })),
    ),
    actions: features.flatMap((feature) =>
      (feature.actions ?? []).map((entry: ExtraActions) => ({ ...entry, load: withTexts(entry.load, feature) })),
    ),
    commands: features.flatMap((feature) =>
      (feature.commands ?? []).map((entry) => ({ ...entry, load: withTexts(entry.load, feature) })),
    ),
    previews: features.flatMap((feature) =>
      (feature.previews ?? []).map((entry) => ({ ...entry, load: withTexts(entry.load, feature) })),
    ),
    indexes: features.flatMap((feature) =>
      (feature.indexes ?? []).map((entry) => ({ ...entry, load: withTexts(entry.load, feature) })),
    ),
    tabs: features.flatMap((feature) =>
      (feature.tabs ?? []).map((tab: ExtraTab) => ({ ...tab, Component: lazyPart(withTexts(tab.load, feature)) })),
    ),
    cards: features.flatMap((feature) =>
      (feature.cards ?? []).map((card: ExtraCard) => ({ ...card, Component: lazyPart(withTexts(card.load, feature)) })),
    ),
    checks: features.flatMap(({ checks = [] }) => checks),
    parts: features.flatMap((feature) => (feature.parts ?? []).map((part) => withComponent(part, feature))),
    links: features.flatMap(({ links = [] }) => links),
    aliases: features.flatMap(({ aliases = [] }) => aliases),
    sectionPaths: features.flatMap(({ sectionPaths = {} }) => Object.entries(sectionPaths)),
  };
}

const firstSegment = (path: string): string | undefined => path.split('/')[1]?.toLowerCase();

/** What one viewer may see. The router, the menu, the palette and every link read it, so they cannot disagree. */
export class Catalogue {
  readonly pages: WithComponent<Page>[];
  readonly links: ExternalLink[];
  readonly menu: MenuSection[];
  private readonly pagesById: ReadonlyMap<string, Page>;
  /** One navigation asks for the same path half a dozen times. */
  private lastLookup?: { pathname: string; match: PageMatch | undefined };

  constructor(
    private readonly contents: Contents,
    private readonly viewer: Standing,
  ) {
    this.pages = contents.pages.filter(({ access }) => allows(access, viewer));
    this.pagesById = new Map(this.pages.toReversed().map((page) => [page.id, page]));
    this.links = contents.links.filter(({ access }) => allows(access, viewer));
    this.menu = SECTIONS.map((name) => ({
      name,
      entries: [...this.pages, ...this.links].filter(({ section }) => section === name),
    })).filter(({ entries }) => entries.length > 0);
  }

  /** Undefined when the path leads to no page, or to none for this viewer. */
  pageAt(pathname: string): PageMatch | undefined {
    if (this.lastLookup?.pathname !== pathname) this.lastLookup = { pathname, match: this.match(pathname) };
    return this.lastLookup.match;
  }

  private match(pathname: string): PageMatch | undefined {
    // The router compiles and ranks every route that it is given, on each call.
    const candidates = this.pages.filter(({ path }) => firstSegment(path) === firstSegment(pathname));
    const [match] =
      matchRoutes(
        candidates.map((page) => ({ path: page.path, page })),
        pathname,
      ) ?? [];
    return match && { page: match.route.page, params: match.params };
  }

  /** Undefined when the screen does not exist, or not for this viewer. */
  link(resource: ResourceName, kind: ScreenKind, parameters?: Parameters): string | undefined {
    return this.linkToPage(pageId(resource, kind), parameters);
  }

  linkToPage(id: string, parameters?: Parameters): string | undefined {
    const page = this.pagesById.get(id);
    return page && (parameters?.id || !page.path.includes(':id')) ? buildUrl(page.path, parameters) : undefined;
  }

  tabsOf(resource: ResourceName): WithComponent<ExtraTab, ShownRecord>[] {
    return this.contents.tabs.filter((tab) => tab.resource === resource && allows(tab.access, this.viewer));
  }

  cardsOf(resource: ResourceName): Contents['cards'] {
    return this.contents.cards.filter((card) => card.resource === resource);
  }

  /** Each check states its own access. */
  get checks(): Contents['checks'] {
    return this.contents.checks;
  }

  actionsOf(resource: ResourceName): ExtraActions[] {
    return this.contents.actions.filter((entry) => entry.resource === resource && allows(entry.access, this.viewer));
  }

  get commands(): ExtraCommands[] {
    return this.contents.commands.filter(({ access }) => allows(access, this.viewer));
  }

  get previews(): WritePreview[] {
    return this.contents.previews.filter(({ access }) => allows(access, this.viewer));
  }

  get indexes(): PaletteIndex[] {
    return this.contents.indexes.filter(({ access }) => allows(access, this.viewer));
  }

  get parts(): WithComponent<ShellPart>[] {
    return this.contents.parts.filter(({ access }) => allows(access, this.viewer));
  }

  get aliases(): Pick<Page, 'id' | 'title' | 'path' | 'resource' | 'findBy' | 'keys'>[] {
    return this.contents.aliases.flatMap(({ title, page, query }) => {
      const path = this.linkToPage(page, query);
      return path ? [{ id: title, title: { key: title }, path }] : [];
    });
  }

  redirectOf(pathname: string): string | undefined {
    if (this.pageAt(pathname)) return undefined;
    // Whoever gets this far is signed in already.
    const signIn = ['/login', SERVER_PAGES.login].map((from) => [from, '/'] as const);
    return [...this.redirects, ...signIn].find(([from]) => matchPath(from, pathname))?.[1];
  }

  /** Paths with no page of their own: the home path and those of the sections. */
  get redirects(): [from: string, to: string][] {
    const firstPage = (section?: SectionName): string | undefined =>
      this.menu
        .filter(({ name }) => !section || name === section)
        .flatMap(({ entries }) => entries.filter((entry) => 'path' in entry))[0]?.path;
    return [['/', undefined] as const, ...this.contents.sectionPaths].flatMap(([from, section]): [string, string][] => {
      const to = firstPage(section);
      return to && !this.pages.some(({ path }) => path === from) ? [[from, to]] : [];
    });
  }
}

export function titleText({ key, noun }: Title, t: Translate, language?: Language): string {
  const text = t(`navigation:${key}`, { noun: noun && t(`navigation:${noun}`, undefined, language) }, language);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const CatalogueContext = createContext<Catalogue | undefined>(undefined);
export const PageContext = createContext<Page | undefined>(undefined);

export function useCatalogue(): Catalogue {
  const catalogue = useContext(CatalogueContext);
  if (!catalogue) throw new Error('No catalogue is provided');
  return catalogue;
}
