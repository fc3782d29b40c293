import { TestEnvironment } from 'jest-environment-jsdom';
import '@server/demo';
import { createTestServer, type TestServer } from '../server';

const OWN_ZONE = process.env.TZ;

/** jsdom on the address of a real embedded server, which each test file gets for itself. */
export default class ConsoleEnvironment extends TestEnvironment {
  readonly hasServer = true;
  private server?: TestServer;

  /** A file that begins with `@zone Europe/Berlin` in a doc comment runs in that zone. */
  constructor(config, context) {
    super(config, context);
    if (context.docblockPragmas.zone) process.env.TZ = context.docblockPragmas.zone;
  }

  async setup() {
    await super.setup();
    this.server = await createTestServer();
    const origin = await this.server.http.listen({ host: '127.0.0.1', port: 0 });
    const { dom, global } = this as any;
    dom.reconfigure({ url: `${origin}/ui/` });
    // jsdom has no fetch, and Node's keeps no cookies.
    const fetchWithCookies = async (input, options) => {
      const request = new Request(input, options);
      request.headers.set('cookie', dom.cookieJar.getCookieStringSync(request.url));
      const response = await fetch(request);
      for (const cookie of response.headers.getSetCookie()) dom.cookieJar.setCookieSync(cookie, request.url);
      return response;
    };
    Object.assign(global, {
      fetch: fetchWithCookies,
      Request,
      Response,
      Headers,
      AbortController,
      AbortSignal,
      TextEncoder,
      TextDecoder,
      WritableStream,
      testServer: this.server,
    });
  }

  async teardown() {
    this.server?.http.server.closeAllConnections();
    await this.server?.http.close();
    await super.teardown();
    if (OWN_ZONE === undefined) delete process.env.TZ;
    else process.env.TZ = OWN_ZONE;
  }
}
