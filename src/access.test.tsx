import { fireEvent } from '@testing-library/react';
import { matchPath, matchRoutes } from 'react-router-dom';
import { Catalogue, collectContents } from '@kit/registry/catalogue';
import { watchCommands } from '@testing/paletteFaults';
import { navigate } from '@testing/screens';
import { all, click, find, heading, press, until } from '@testing/user';
import { prepareWalk, startWalk, type Stop } from '@testing/walk';
import { EVERYONE, isPermitted } from '../e2e/support/routes';
import { FEATURES } from './features';

const contents = collectContents(FEATURES, async () => {});

let stops: Stop[];
beforeAll(async () => {
  stops = await prepareWalk();
});

async function menuPaths() {
  const menu = await find('navigation', 'Main menu');
  const links = () => all('link', undefined, menu).map((link) => link.getAttribute('href'));
  const paths = links();
  for (const group of menu.querySelectorAll<HTMLElement>('button[aria-expanded="false"]')) {
    await click(group);
    paths.push(...links());
  }
  return paths.filter((path) => path.startsWith('/ui')).map((path) => path.replace(/^\/ui\/?/, '/'));
}

async function paletteTitles() {
  await press('{Control>}k{/Control}');
  await find('option');
  // Going to the last line renders them all.
  await press('{End}');
  const titles = [...document.querySelectorAll('[cmdk-item] > span > span:nth-child(2)')];
  await press('{Escape}');
  return titles.map(({ textContent }) => textContent);
}

test.each(EVERYONE.flatMap((role) => ['enterprise', 'community'].map((edition) => [role, edition] as const)))(
  'menu and palette offer %s of the %s edition their own pages, and every other address leads to 404',
  async (role, edition) => {
    const { refused, store } = await startWalk(role, edition, 'en');
    const permitted = stops.filter((stop) => isPermitted(stop, role, edition));
    const titled = stops.filter(({ title }) => title);
    const expected = titled.filter((stop) => permitted.includes(stop));

    const inMenu = await menuPaths();
    expect(permitted.map(({ path }) => path)).toEqual(expect.arrayContaining(inMenu));
    expect(titled.filter(({ path }) => inMenu.includes(path))).toEqual(expected);
    const inPalette = await paletteTitles();
    expect(titled.filter(({ title }) => inPalette.includes(title))).toEqual(expected);

    // The router's routes are the catalogue's pages. It is asked about every address, and some are opened as well.
    const { pages, redirects } = new Catalogue(contents, store.getState().viewer.current);
    const routes = [...pages, ...redirects.map(([path]) => ({ path }))];
    const hasRoute = ({ address }: Stop) => matchRoutes(routes, address) !== null;
    const forbidden = stops.filter((stop) => !permitted.includes(stop));
    expect(forbidden.filter(hasRoute)).toEqual([]);
    for (const { address } of forbidden.filter((_, index) => index % 20 === 0)) {
      navigate(address);
      await until(() => expect(location.pathname).toBe('/ui/404'));
      await heading('404');
    }
    expect(refused).toEqual([]);
  },
);

/** Routes that are no entry of their own, and how the palette gets there all the same. */
const REACHED_OTHERWISE = [
  // They forward to a page that is one.
  /^\/(tickets(\/tickets)?)?$|^\/accounts\/.*\/(tasks|plan|app-plan)$/,
  // Each kind of database has an action of its own on the list, which opens this form.
  /app-plan\/create$/,
  // A ticket that is found by its title opens at the path of its type, and a flow from its row.
  /^\/tickets\/.*(:id|flows)/,
  // The form of an asset permission has a second address.
  /^\/perms\/asset-permissions\/:id\/update$/,
  // The action that starts a job opens its log.
  /\/:id\/log$/,
  // The query names another record, one of whose actions leads here.
  /\?/,
];

const highlighted = () =>
  document.querySelector('[cmdk-item][aria-selected=true] > span > span:nth-child(2)')?.textContent;

test.each(EVERYONE)(
  'the palette takes %s to each of their pages by its title alone',
  async (role) => {
    const { offered } = watchCommands();
    const { refused } = await startWalk(role, 'enterprise', 'en');
    const destinations = offered().filter(({ path, asks }) => path ?? asks?.pathFor);
    const titles = destinations.map(({ title, asks }) => (asks ? `${title}…` : title));
    expect(titles.filter((title, index) => titles.indexOf(title) < index)).toEqual([]);

    await press('{Control>}k{/Control}');
    await find('option');
    const prompt = () => document.querySelector<HTMLElement>('[cmdk-input]');
    for (const title of titles) {
      fireEvent.change(prompt(), { target: { value: title.replace(/…$/, '') } });
      if (!title.endsWith('…')) {
        await until(() => expect(highlighted()).toBe(title));
        continue;
      }
      // It asks which record, and the demo has one of each kind.
      const lines = () => [...document.querySelectorAll<HTMLElement>('[cmdk-item] > span > span:nth-child(2)')];
      fireEvent.click(await until(() => lines().find((line) => line.textContent === title).parentElement));
      await until(() =>
        expect([title, prompt().getAttribute('placeholder'), highlighted()]).toEqual([
          title,
          expect.stringMatching(/^Which/),
          expect.any(String),
        ]),
      );
      fireEvent.keyDown(prompt(), { key: 'Backspace' });
    }

    const reached = destinations.map(({ path, asks }) => path ?? asks.pathFor([{ value: 'some-id', label: '' }]));
    const isReached = ({ path }: Stop) => reached.some((address) => matchPath(path, address.split('?')[0]));
    const wanted = stops.filter(
      (stop) => isPermitted(stop, role, 'enterprise') && !REACHED_OTHERWISE.some((pattern) => pattern.test(stop.path)),
    );
    expect(wanted.filter((stop) => !isReached(stop)).map(({ path }) => path)).toEqual([]);
    expect(refused).toEqual([]);
  },
  180_000,
);
