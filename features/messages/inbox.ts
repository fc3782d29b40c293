import { api } from '@store/api';
import { openSocket } from '@store/socket';
import type { AppThunk } from '@store/store';

interface Inbox {
  unread: number;
  /** From a failed attempt to connect until the next count. */
  isCutOff: boolean;
}

const inboxApi = api.injectEndpoints({
  endpoints: (build) => ({
    inbox: build.query<Inbox, void>({
      queryFn: () => ({ data: { unread: 0, isCutOff: false } }),
      keepUnusedDataFor: 0,
      async onCacheEntryAdded(_argument, entry) {
        await entry.cacheDataLoaded;
        // The page starts with the first count. Any later one may follow something that was missed.
        let isFirst = true;
        const socket = openSocket<{ unread_count?: unknown }>(
          { operation: 'messageSocket' },
          {
            reconnects: true,
            onFrame({ unread_count: unread }) {
              if (typeof unread !== 'number') return;
              entry.updateCachedData(() => ({ unread, isCutOff: false }));
              // Most messages are about a ticket, and an approved one has brought access with it.
              if (!isFirst)
                entry.dispatch(
                  api.util.invalidateTags(['siteMessages', 'tickets', 'assetPermissions', 'applicationPermissions']),
                );
              isFirst = false;
            },
            onLost(failures) {
              isFirst = false;
              if (failures > 0) entry.updateCachedData((inbox) => void (inbox.isCutOff = true));
            },
          },
        );
        await entry.cacheEntryRemoved;
        socket.close();
      },
    }),
  }),
});

/** The socket stays open for as long as something shows the count. */
export const useInbox = (isWanted: boolean): Inbox | undefined =>
  inboxApi.endpoints.inbox.useQuery(undefined, { skip: !isWanted, refetchOnMountOrArgChange: false }).data;

export const unreadCounted =
  (unread: number): AppThunk<void> =>
  (dispatch) =>
    void dispatch(inboxApi.util.updateQueryData('inbox', undefined, (inbox) => void (inbox.unread = unread)));
