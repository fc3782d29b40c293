import { act, renderHook, waitFor } from '@testing-library/react';
import { Provider } from 'react-redux';
import { api } from '@store/api';
import { startStore } from '@testing/console';
import { unreadCounted, useInbox } from './inbox';

test("the server's count reaches the cache, also after that was emptied, and the socket closes with its last reader", async () => {
  const { store } = await startStore();
  Object.assign(window, { _origin: location.origin });
  const sockets: WebSocket[] = [];
  const Real = WebSocket;
  jest.spyOn(window, 'WebSocket').mockImplementation((url) => (sockets.push(new Real(url)), sockets.at(-1)));
  Object.assign(WebSocket, { OPEN: Real.OPEN });
  const { result, unmount } = renderHook(() => useInbox(true), {
    wrapper: ({ children }) => <Provider store={store}>{children}</Provider>,
  });
  const states = () => sockets.map(({ readyState }) => readyState);
  await waitFor(() => expect(states()).toEqual([Real.OPEN]));

  act(() => void store.dispatch(api.util.resetApiState()));
  await waitFor(() => expect(states()).toEqual([Real.CLOSED, Real.OPEN]));

  // A connection that is lost comes back, and the server's count replaces whatever was shown.
  act(() => sockets[1].close());
  act(() => store.dispatch(unreadCounted(7)));
  await waitFor(() => expect(result.current.unread).toBe(7));
  await waitFor(() => expect(result.current).toEqual({ unread: 0, isCutOff: false }));

  unmount();
  await waitFor(() => expect(states()).toEqual([Real.CLOSED, Real.CLOSED, Real.CLOSED]));
});
