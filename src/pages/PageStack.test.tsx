import { act, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { tapRequests } from '@testing/console';
import { navigate, newOrganisation, settled } from '@testing/screens';
import { heading, palette, press, row, rows, until } from '@testing/user';
import { MOST_KEPT } from './visits';

afterEach(() => jest.restoreAllMocks());

const LABELS = '/assets/labels';

/** Opens a new organisation's labels, and returns the element of its one row. */
async function openLabels() {
  const place = await newOrganisation();
  await place.api.post('/assets/labels/', { name: 'env', value: 'live' });
  await place.open('/users/groups');
  await visit(LABELS, 'Labels');
  return { ...place, element: await row('env') };
}

async function visit(path: string, title: string) {
  navigate(path);
  await heading(title);
  await settled();
}

test('a list comes back as it was left, and then reads its rows again', async () => {
  const { api, element } = await openLabels();
  await visit('/assets/domains', 'Domains');
  expect(element).not.toBeInTheDocument();
  await api.post('/assets/labels/', { name: 'team', value: 'ops' });

  navigate(LABELS);
  await until(() => expect(element).toBeInTheDocument());
  await until(() => expect(document.title).toMatch(/^Labels/));
  await rows('env', 'team');
});

test('a list that is put away takes no keys, offers no commands and leaves the title alone', async () => {
  await openLabels();
  await visit('/assets/labels/create', 'Create label');
  const seen = tapRequests();
  act(() => (document.activeElement as HTMLElement).blur());
  await press('r');
  await palette('中文');
  await heading('创建标签');
  await until(() => expect(document.title).toMatch(/^创建标签/));
  await press('{Control>}k{/Control}');
  await until(() => expect(document.activeElement).toHaveAttribute('cmdk-input'));
  await press('Refresh');
  expect(screen.queryByRole('option', { name: /^刷新/ })).toBeNull();
  // The one read is for the new language.
  const reads = seen.filter(({ method, url }) => method === 'GET' && url.pathname.endsWith('/labels/'));
  expect(reads.length).toBeLessThanOrEqual(1);
});

test('another view of a kept list starts afresh, without the rows of the old one', async () => {
  const { element } = await openLabels();
  await visit('/assets/domains', 'Domains');
  await visit(`${LABELS}?search=nothing`, 'Labels');
  expect(element).not.toBeInTheDocument();
  await rows();
});

test('only the last few lists are kept', async () => {
  const { element } = await openLabels();
  const others = [
    ['/assets/domains', 'Domains'],
    ['/assets/platforms', 'Platforms'],
    ['/users/groups', 'Groups'],
    ['/assets/cmd-filters', 'Command filters'],
  ];
  expect(others).toHaveLength(MOST_KEPT + 1);
  for (const [path, title] of others) await visit(path, title);
  await visit(LABELS, 'Labels');
  expect(await row('env')).not.toBe(element);
});

test('a switch of organisation drops the kept lists', async () => {
  const other = await newOrganisation();
  await other.api.post('/assets/labels/', { name: 'theirs', value: 'x' });
  const { element } = await openLabels();
  await visit('/assets/domains', 'Domains');
  await palette(other.organisation.name);
  await screen.findByRole('combobox', { name: new RegExp(other.organisation.name) });
  await heading('Domains');
  navigate(LABELS);
  expect(element).not.toBeInTheDocument();
  await rows('theirs');
});

test('keys that are pressed while a page loads reach that page, and not the one that is still on screen', async () => {
  await openLabels();
  await userEvent.keyboard('guc');
  await heading('Create user');
});
