import { createContext, type ReactElement } from 'react';
import { CONSOLE_BASE } from '@contract/api/http';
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
  commands: readonly Command[];
}

/** The scopes that are mounted, and the dialogs that cover them. */
export class CommandRegistry {
  private readonly scopes = new Set<{ current: Scope }>();
  private readonly layers: object[] = [];
  private askers: ((command: Command) => void)[] = [];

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
