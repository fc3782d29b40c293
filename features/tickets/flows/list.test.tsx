import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

test('plain text is not sent as an id, which a core answers with 400', async () => {
  const seen = tapRequests(async (request, send) => {
    const answer = await send(request);
    if (request.method !== 'OPTIONS') return answer;
    const { actions } = await answer.json();
    return Response.json({ actions: { GET: { ...actions.GET, id: { type: 'string', filter: true } } } });
  });
  await openConsole('/tickets/tickets?activeTab=TicketFlow');
  await screen.findAllByRole('gridcell');
  await userEvent.type(screen.getByRole('combobox', { name: 'Search' }), 'nonsense{Enter}');
  expect(await screen.findByText(/This list has no plain search/)).toBeInTheDocument();
  expect(seen.filter(({ url }) => url.search.includes('nonsense'))).toEqual([]);
});
