import { createContext, type ReactElement } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { CONSOLE_BASE } from '@contract/http';
import type { Row } from '@contract/json';

/** Something that can be done right now. Buttons, menus, the palette, keys and the shortcut help all render these. */
export interface Command {
  id: string;
  title: string;
  /** Further texts to find it by, such as its title in the other language. */
  aliases?: readonly string[];
  icon?: ReactElement;
  /** As react-hotkeys-hook writes them: `mod+k`, `g>u`, or several joined by commas. */
  keys?: string;
  /** Why it cannot run now. It then shows disabled, with this reason. */
  blocked?: string;
  isDangerous?: boolean;
  /** Cursor movement and the like, which the palette leaves out. */
  keysOnly?: boolean;
  /** Narrows where its keys count. */
  accepts?(event: KeyboardEvent): boolean;
  /** The page that it leads to, which Ctrl or ⌘ opens in a new tab instead. */
  path?: string;
  /** The palette asks for one of these records first, and passes it to `run`. */
  asksFor?: ResourceName;
  run(row?: Row): void;
}

/** Runs a command that was chosen by a click or by Enter. */
export function choose(command: Command, { ctrlKey, metaKey }: Pick<KeyboardEvent, 'ctrlKey' | 'metaKey'>): void {
  // With an opener, the new tab starts from this one's session storage, and so in the same organisation.
  if (command.path && (ctrlKey || metaKey)) window.open(CONSOLE_BASE + command.path);
  else command.run();
}

/** When two scopes claim a key, the later rank wins. */
export const RANKS = ['global', 'page', 'part', 'selection'] as const;

export interface Scope {
  title: string;
  rank: (typeof RANKS)[number];
  /** The dialog that the scope lives in, if any. */
  layer: object | undefined;
  commands: readonly Command[];
}

/** The scopes that are mounted, and the dialogs that cover them. */
export class CommandRegistry {
  private readonly scopes = new Set<{ current: Scope }>();
  private readonly layers: object[] = [];

  addScope(scope: { current: Scope }): () => void {
    this.scopes.add(scope);
    return () => void this.scopes.delete(scope);
  }

  addLayer(layer: object): () => void {
    this.layers.push(layer);
    return () => void this.layers.splice(this.layers.indexOf(layer), 1);
  }

  /** The scopes that no dialog covers, innermost first. */
  activeScopes(): Scope[] {
    return [...this.scopes]
      .map(({ current }) => current)
      .filter(({ layer }) => layer === this.layers.at(-1))
      .sort((left, right) => RANKS.indexOf(right.rank) - RANKS.indexOf(left.rank));
  }

  /** The palette opens over dialogs too, and the global commands work there as well. */
  paletteScopes(): Scope[] {
    const global = [...this.scopes].map(({ current }) => current).filter(({ rank }) => rank === 'global');
    return [...new Set([...this.activeScopes(), ...global])];
  }

  /** The one command that a key press means. */
  ownerOf(keys: string, event: KeyboardEvent): Command | undefined {
    return this.activeScopes()
      .flatMap(({ commands }) => commands)
      .find((command) => command.keys === keys && (command.accepts?.(event) ?? true));
  }
}

export const CommandRegistryContext = createContext(new CommandRegistry());
export const LayerContext = createContext<object | undefined>(undefined);
