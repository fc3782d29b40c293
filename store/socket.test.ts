import { openSocket } from './socket';

let made: ScriptedSocket[];

/** The test plays the server. */
class ScriptedSocket extends EventTarget {
  static OPEN = 1;
  readyState = 0;
  sent: string[] = [];
  constructor(readonly url: string) {
    super();
    made.push(this);
  }
  send(text: string) {
    this.sent.push(text);
  }
  accept() {
    this.readyState = 1;
    this.dispatchEvent(new Event('open'));
  }
  say(data: string) {
    this.dispatchEvent(new MessageEvent('message', { data }));
  }
  close() {
    this.readyState = 3;
    this.dispatchEvent(new Event('close'));
  }
}

const { WebSocket: real } = window;
let opened: ReturnType<typeof openSocket>;
beforeEach(() => {
  made = [];
  window.WebSocket = ScriptedSocket as any;
  jest.useFakeTimers();
  jest.spyOn(Math, 'random').mockReturnValue(0);
});
afterEach(() => {
  opened.close();
  window.WebSocket = real;
  jest.useRealTimers();
  jest.restoreAllMocks();
});

function open(reconnects = false) {
  const listener = { reconnects, onOpen: jest.fn(), onFrame: jest.fn(), onLost: jest.fn() };
  const socket = openSocket<object, object>(
    { operation: 'watchSocket', parameters: { id: 'a/b' }, organisation: 'first' },
    listener,
  );
  opened = socket;
  return { ...listener, ...socket };
}

test('the address is on this origin, and names the organisation', () => {
  open();
  const { protocol, host, pathname, search } = new URL(made[0].url);
  expect([protocol, host, search]).toEqual(['ws:', location.host, '?oid=first']);
  expect(pathname).toMatch(/\/sessions\/a%2Fb\/watch\/$/);
});

test('frames are JSON objects, and whatever else arrives is passed over', () => {
  const { onFrame } = open();
  made[0].accept();
  for (const data of ['{"a":1}', 'ping', 'null', '[1]', '', '{"a":2}']) made[0].say(data);
  expect(onFrame.mock.calls).toEqual([[{ a: 1 }], [{ a: 2 }]]);
});

test('what is sent while no connection is open reaches no later one', () => {
  const { send } = open(true);
  send({ early: true });
  made[0].accept();
  send({ input: 'ls' });
  made[0].close();
  send({ input: 'rm' });
  jest.runOnlyPendingTimers();
  made[1].accept();
  expect(made.map(({ sent }) => sent)).toEqual([['{"input":"ls"}'], []]);
});

test('it does not come back unless asked to', () => {
  const { onLost } = open();
  made[0].close();
  jest.runAllTimers();
  window.dispatchEvent(new Event('online'));
  expect([made.length, onLost.mock.calls]).toEqual([1, [[1]]]);
});

test('it comes back after ever longer waits, which start over once the server has spoken', () => {
  const { onLost } = open(true);
  const loseAndWait = () => {
    const start = Date.now();
    made.at(-1).close();
    jest.advanceTimersToNextTimer();
    return Date.now() - start;
  };
  expect(Array.from({ length: 7 }, loseAndWait)).toEqual([1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
  made.at(-1).accept();
  made.at(-1).say('{}');
  expect(loseAndWait()).toBe(500);
  expect(onLost.mock.calls.flat()).toEqual([1, 2, 3, 4, 5, 6, 7, 0]);
});

test('when the network returns it connects at once, and only once', () => {
  open(true);
  made[0].close();
  window.dispatchEvent(new Event('online'));
  window.dispatchEvent(new Event('online'));
  jest.runAllTimers();
  expect(made).toHaveLength(2);
});

test.each(['connecting', 'open', 'waiting'])('closed while %s, it leaves nothing open and says no more', (state) => {
  const { close, onOpen, onFrame, onLost } = open(true);
  if (state !== 'connecting') made[0].accept();
  if (state === 'waiting') made[0].close();
  jest.clearAllMocks();
  close();
  if (state === 'connecting') made[0].accept();
  made[0].say('{}');
  jest.runAllTimers();
  window.dispatchEvent(new Event('online'));
  expect(made.map(({ readyState }) => readyState)).toEqual([3]);
  for (const listener of [onOpen, onFrame, onLost]) expect(listener).not.toHaveBeenCalled();
});
