import { matchRoutes } from 'react-router-dom';
import { Catalogue, collectContents } from '@kit/registry/catalogue';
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
