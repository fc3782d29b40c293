import { type ComponentType, createContext, lazy, useContext } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import type { Language } from '@contract/text/language';
import type { Namespace } from '@locales/console';
import type { Viewer } from '@store/viewer';
import type { Translate } from '../text/useText';
import { allows } from './access';
import {
  type Alias,
  type ExternalLink,
  type ExtraActions,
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

export type WithComponent<Entry> = Entry & { Component: ComponentType };

export interface MenuSection {
  name: SectionName;
  entries: (Page | ExternalLink)[];
}

/** Every feature's pages and tabs, each with a component that loads its code and texts on first use. */
export interface Contents {
  pages: WithComponent<Page>[];
  tabs: WithComponent<ExtraTab>[];
  parts: WithComponent<ShellPart>[];
  actions: ExtraActions[];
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
    const load = withTexts(entry.load, feature);
    return { ...entry, load, Component: lazy(load) };
  };
  return {
    pages: features.flatMap((feature) =>
      feature.pages.map((page) => ({
        ...withComponent(page, feature),
        loadRecordParts: page.loadRecordParts && withTexts(page.loadRecordParts, feature),
      })),
    ),
    actions: features.flatMap((feature) =>
      (feature.actions ?? []).map((entry) => ({ ...entry, load: withTexts(entry.load, feature) })),
    ),
    previews: features.flatMap((feature) =>
      (feature.previews ?? []).map((entry) => ({ ...entry, load: withTexts(entry.load, feature) })),
    ),
    indexes: features.flatMap((feature) =>
      (feature.indexes ?? []).map((entry) => ({ ...entry, load: withTexts(entry.load, feature) })),
    ),
    tabs: features.flatMap((feature) => (feature.tabs ?? []).map((tab) => withComponent(tab, feature))),
    parts: features.flatMap((feature) => (feature.parts ?? []).map((part) => withComponent(part, feature))),
    links: features.flatMap(({ links = [] }) => links),
    aliases: features.flatMap(({ aliases = [] }) => aliases),
    sectionPaths: features.flatMap(({ sectionPaths = {} }) => Object.entries(sectionPaths)),
  };
}

/** What one viewer may see. The router, the menu, the palette and every link read it, so they cannot disagree. */
export class Catalogue {
  readonly pages: WithComponent<Page>[];
  readonly links: ExternalLink[];
  readonly menu: MenuSection[];
  private readonly pagesById: ReadonlyMap<string, Page>;

  constructor(
    private readonly contents: Contents,
    private readonly viewer: Pick<Viewer, 'role' | 'settings'>,
  ) {
    this.pages = contents.pages.filter(({ access }) => allows(access, viewer));
    this.pagesById = new Map(this.pages.toReversed().map((page) => [page.id, page]));
    this.links = contents.links.filter(({ access }) => allows(access, viewer));
    this.menu = SECTIONS.map((name) => ({
      name,
      entries: [...this.pages, ...this.links].filter(({ section }) => section === name),
    })).filter(({ entries }) => entries.length > 0);
  }

  /** Undefined when the screen does not exist, or not for this viewer. */
  link(resource: ResourceName, kind: ScreenKind, parameters?: Parameters): string | undefined {
    return this.linkToPage(pageId(resource, kind), parameters);
  }

  linkToPage(id: string, parameters?: Parameters): string | undefined {
    const page = this.pagesById.get(id);
    return page && (parameters?.id || !page.path.includes(':id')) ? buildUrl(page.path, parameters) : undefined;
  }

  tabsOf(resource: ResourceName): WithComponent<ExtraTab>[] {
    return this.contents.tabs.filter((tab) => tab.resource === resource && allows(tab.access, this.viewer));
  }

  actionsOf(resource: ResourceName): ExtraActions[] {
    return this.contents.actions.filter((entry) => entry.resource === resource && allows(entry.access, this.viewer));
  }

  get previews(): WritePreview[] {
    return this.contents.previews.filter(({ access }) => allows(access, this.viewer));
  }

  get indexes(): PaletteIndex[] {
    return this.contents.indexes.filter(({ access }) => allows(access, this.viewer));
  }

  partsAt(place: ShellPart['place']): WithComponent<ShellPart>[] {
    return this.contents.parts.filter((part) => part.place === place && allows(part.access, this.viewer));
  }

  get aliases(): Pick<Page, 'id' | 'title' | 'path' | 'resource' | 'findBy' | 'keys'>[] {
    return this.contents.aliases.flatMap(({ title, page, query }) => {
      const path = this.linkToPage(page, query);
      return path ? [{ id: title, title: { key: title }, path }] : [];
    });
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
