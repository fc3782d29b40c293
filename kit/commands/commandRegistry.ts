import { createContext, type ReactElement } from 'react';
import { CONSOLE_BASE } from '@contract/api/http';
import type { PagePresence } from '@store/pagePresence';
import type { KeyBindings } from '@store/preferences';
import { keysInForce } from './bindings';
import type { Questionnaire } from './question';

/** Something that can be done right now. Buttons, menus, the palette, keys and the shortcut help all render these. */
export interface Command {
  id: string;
  title: string;
  /** Further texts to find it by, such as its title in the other language. Only the palette's search asks. */
  aliases?: () => readonly string[];
  icon?: ReactElement;
  /** As react-hotkeys-hook writes them: `mod+k`, `g>u`, or several joined by commas. */
  keys?: string;
  /** Why it cannot run now. It then shows disabled, with this reason. */
  blocked?: string;
  isDangerous?: boolean;
  /** It is what its rows are for. Without rows, a record's name alone offers it in the palette. */
  isProminent?: true;
  /** Cursor movement and the like, which the palette leaves out. */
  keysOnly?: boolean;
  /** Narrows where its keys count. */
  accepts?(event: KeyboardEvent): boolean;
  /** The page that it leads to, which Ctrl or ⌘ opens in a new tab instead. */
  path?: string;
  /** Said quietly beside the title in the palette. */
  hint?: string;
  /** What the palette asks, instead of calling `run`. */
  asks?: Questionnaire;
  run(): void;
}

/** Runs a command that was chosen by a click or by Enter. */
export function choose(command: Command, { ctrlKey, metaKey }: Pick<KeyboardEvent, 'ctrlKey' | 'metaKey'>): void {
  // With an opener, the new tab starts from this one's session storage, and so in the same organisation.
  if (command.path && (ctrlKey || metaKey)) window.open(CONSOLE_BASE + command.path);
  else command.run();
}

/** When two scopes claim a key, the later rank wins. */
const RANKS = ['global', 'page', 'part', 'selection'] as const;

export interface Scope {
  title: string;
  rank: (typeof RANKS)[number];
  /** The dialog that the scope lives in, if any. */
  layer: object | undefined;
  /** That of the page that it lives in. */
  presence: PagePresence;
  commands: readonly Command[];
}

/** The scopes that are mounted, and the dialogs that cover them. */
export class CommandRegistry {
  private readonly scopes = new Set<{ current: Scope }>();
  private readonly layers: object[] = [];
  private askers: ((command: Command) => void)[] = [];
  private readonly watchers = new Set<() => void>();

  addAsker(asker: (command: Command) => void): () => void {
    this.askers.push(asker);
    return () => void (this.askers = this.askers.filter((each) => each !== asker));
  }

  /** Opens the palette at the command's first question. */
  ask(command: Command): void {
    this.askers.at(-1)?.(command);
  }

  addScope(scope: { current: Scope }): () => void {
    this.scopes.add(scope);
    this.announceChange();
    return () => {
      this.scopes.delete(scope);
      this.announceChange();
    };
  }

  /** Tells whenever a scope comes, goes or may hold other commands. Returns what ends that. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  announceChange(): void {
    for (const watcher of this.watchers) watcher();
  }

  addLayer(layer: object): () => void {
    this.layers.push(layer);
    return () => void this.layers.splice(this.layers.indexOf(layer), 1);
  }

  get topLayer(): object | undefined {
    return this.layers.at(-1);
  }

  private get shownScopes(): Scope[] {
    return [...this.scopes].map(({ current }) => current).filter(({ presence }) => presence.isShown);
  }

  private scopesIn(wanted: object | undefined): Scope[] {
    return this.shownScopes
      .filter(({ layer }) => layer === wanted)
      .sort((left, right) => RANKS.indexOf(right.rank) - RANKS.indexOf(left.rank));
  }

  /** The scopes that no dialog covers, innermost first. */
  activeScopes(): Scope[] {
    return this.scopesIn(this.topLayer);
  }

  /** Those of the layer that the palette has opened over. The global commands work over dialogs too. */
  paletteScopes(beneath: object | undefined): Scope[] {
    return [...new Set([...this.scopesIn(beneath), ...this.shownScopes.filter(({ rank }) => rank === 'global')])];
  }

  /** The one command that a key press means. */
  ownerOf(pressed: string, event: KeyboardEvent, bindings: KeyBindings): Command | undefined {
    return this.activeScopes()
      .flatMap(({ commands }) => commands)
      .find(
        (command) =>
          command.keys && keysInForce(command.keys, bindings) === pressed && (command.accepts?.(event) ?? true),
      );
  }
}

export const CommandRegistryContext = createContext(new CommandRegistry());
export const LayerContext = createContext<object | undefined>(undefined);
