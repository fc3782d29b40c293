import { fireEvent } from '@testing-library/react';
import { PALETTE_KEYS } from '@kit/commands/bindings';
import { CommandRegistry } from '@kit/commands/commandRegistry';
import cn from '@locales/cn/common.json';
import en from '@locales/en/common.json';
import { until } from './user';

const BUTTON_GROUPS = [en, cn]
  .flatMap((texts) => [texts['list.toolbar'], texts.pageActions])
  .map((name) => `main [role=group][aria-label="${name}"]`)
  .join();

const plain = (title: string) => title.trim().replace(/…$/, '');

const nameOf = (control: Element) =>
  control.getAttribute('aria-label') ??
  (control.querySelector('.fui-MenuItem__content')?.firstChild ?? control).textContent;

const menuItems = () => [...document.querySelectorAll('[role=menuitem]')];

/** The actions that the mouse can reach from some buttons, those inside their menus too. */
async function actionsIn(place: Element) {
  const found = [...place.querySelectorAll('button:not([aria-haspopup])')].map(nameOf);
  for (const menu of place.querySelectorAll('button[aria-haspopup=menu]')) {
    fireEvent.click(menu);
    await until(() => expect(menuItems()).not.toEqual([]));
    found.push(...menuItems().map(nameOf));
    fireEvent.keyDown(menuItems()[0], { key: 'Escape' });
    await until(() => expect(menuItems()).toEqual([]));
  }
  return found;
}

/**
 * Call it before the console opens. It reads the commands that the palette and the keys are given, since drawing the
 * whole palette on each of some hundred screens would take minutes.
 */
export function watchCommands() {
  const { mock } = jest.spyOn(CommandRegistry.prototype, 'addScope');
  const registry = (): CommandRegistry => mock.contexts.at(-1);
  const offered = () =>
    registry()
      .paletteScopes(undefined)
      .flatMap(({ commands }) => commands)
      .filter(({ keysOnly }) => !keysOnly);

  /** What the mouse can do on the screen and the palette cannot, and which keys mean two things. */
  async function faultsOnScreen() {
    // Some pages fill the window, and have no palette.
    if (!document.querySelector('footer')) return [];
    const buttons = [];
    for (const group of document.querySelectorAll(BUTTON_GROUPS)) buttons.push(...(await actionsIn(group)));
    if (document.querySelector('main .names-row')) {
      const cells = () => document.querySelectorAll<HTMLElement>('main [role=row][row-index="0"] [role=gridcell]');
      await until(() => expect(cells().length).toBeGreaterThan(0));
      for (const cell of cells()) if (cell.matches('[col-id="#actions"]')) buttons.push(...(await actionsIn(cell)));
      fireEvent.focusIn(cells()[0]);
    }
    const titles = offered().map(({ title }) => plain(title));
    // A command that takes its key in some places only shares it with the one that takes it elsewhere.
    const keys = registry()
      .activeScopes()
      .flatMap(({ commands }) => commands)
      .filter((command) => command.keys && !command.accepts)
      .map((command) => command.keys)
      .concat(PALETTE_KEYS);
    return [
      ...buttons.filter((name) => !titles.includes(plain(name))).map((name) => `the palette lacks "${name}"`),
      ...keys.filter((key, index) => keys.indexOf(key) < index).map((key) => `${key} means two things`),
    ];
  }
  return { offered, faultsOnScreen };
}
