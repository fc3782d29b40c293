import type { Json } from '@contract/api/json';
import { Reply } from './route';

/** An answer that is worked out after the request's transaction, so that it can wait for something. */
export class DeferredReply extends Reply {
  constructor(readonly finish: () => Promise<Json | Reply>) {
    super(200);
  }
}
