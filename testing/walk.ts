import { setTimeout as pause } from 'node:timers/promises';
import { fireEvent } from '@testing-library/react';
import { RESOURCES } from '@contract/endpoints';
import { collectContents } from '@kit/registry/catalogue';
import { demoSignIns, fillDemo } from '@server/demo';
import { addressOf, listedRoutes, type Role, type Route, unlistedRoutes } from '../e2e/support/routes';
import { FEATURES } from '../src/features';
import { PASSWORD, server, signIn, tapRequests } from './console';
import { sampleOf } from './samples';
import { isLoading, navigate, reload } from './screens';
import { until } from './user';

export type Stop = Route & { address: string };

/** Fills the server with the demo, and returns every page of the console with the address of a record's. */
export async function prepareWalk(): Promise<Stop[]> {
  server.asSystem((context) => fillDemo(context, PASSWORD));
  const { pages } = collectContents(FEATURES, async () => {});
  const routes = [...listedRoutes()];
  for (const route of unlistedRoutes(pages.map(({ path }) => path))) {
    const { resource } = pages.find(({ path }) => path === route.path);
    const records = route.path.includes(':id') ? RESOURCES[resource].path : undefined;
    if (records && (await server.admin.get(records)).length === 0)
      await server.admin.post(records, await sampleOf(server.admin, resource, 'Sample'));
    routes.push({ ...route, records });
  }
  const stops = [];
  for (const route of routes) stops.push({ ...route, address: await addressOf(route, server.admin.get) });
  return stops;
}

let unanswered = 0;

/** Opens the console as one of the demo's people. `change` may rewrite answers. `refused` fills with failed requests. */
export async function startWalk(role: Role, edition: string, language: string, change = async (_, answer) => answer) {
  const refused: string[] = [];
  tapRequests(async (request, send) => {
    unanswered += 1;
    try {
      const answer = await send(request);
      if (answer.status >= 400) refused.push(`${location.pathname}: ${answer.status} ${request.method} ${request.url}`);
      return await change(request, answer);
    } finally {
      unanswered -= 1;
    }
  });
  server.services.edition = edition as any;
  localStorage.clear();
  sessionStorage.clear();
  localStorage.setItem('lang', language);
  const line = server.asSystem(demoSignIns).find((each) => each.slice(22).startsWith(`${role} `));
  await signIn(role, line.split(' ').at(-1));
  history.replaceState(null, '', '/ui/404');
  const { store } = await reload();
  return { refused, store };
}

/** One answer may start the next request, so a page has to stay calm for a few turns. */
async function calm() {
  let patience = 5000;
  for (let turns = 0; turns < 3; turns = unanswered > 0 || isLoading() ? 0 : turns + 1) {
    if ((patience -= 1) === 0) throw new Error(`${location.href} is still loading: ${document.body.textContent}`);
    await pause(3);
  }
}

export async function visit(address: string) {
  const left = document.querySelector('h1');
  const isSamePage = [location.pathname, `${location.pathname}/`].includes(`/ui${address.split('?')[0]}`);
  navigate(address);
  if (!isSamePage) await until(() => expect(left.isConnected ? address : 'left').toBe('left'));
  await calm();
}

/** Shows a page and each of its tabs, and calls `look` at each. */
export async function visitWithTabs(address: string, look: () => unknown) {
  await visit(address);
  await look();
  for (const tab of document.querySelectorAll('[role="tab"][aria-selected="false"]:not(:disabled)')) {
    fireEvent.click(tab);
    await until(() => expect(tab).toHaveAttribute('aria-selected', 'true'));
    await calm();
    await look();
  }
}
