import type { Client } from 'ldapts';

const MOST_EMPTY_PAGES = 1000;

/** The library has no public way to see a page's cookie. */
interface Sender {
  _send(request: unknown): Promise<unknown>;
}

/**
 * Only an empty cookie ends a paged search (RFC 2696), but the library also stops at an empty page. It goes on after
 * a page that holds a reference, so an empty one is given a reference to nowhere.
 */
export async function readPastEmptyPages(client: Client): Promise<void> {
  const { SearchReference, SearchResponse } = await import('ldapts');
  const sender = client as unknown as Sender;
  const send = sender._send.bind(client);
  let emptyInARow = 0;
  sender._send = async (request) => {
    const answer = await send(request);
    if (!(answer instanceof SearchResponse)) return answer;
    emptyInARow = answer.searchEntries.length === 0 ? emptyInARow + 1 : 0;
    if (emptyInARow > MOST_EMPTY_PAGES) throw new Error(`It sent ${MOST_EMPTY_PAGES} empty pages in a row`);
    if (emptyInARow > 0) answer.searchReferences.push(new SearchReference({ messageId: answer.messageId }));
    return answer;
  };
}
