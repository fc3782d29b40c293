import { confinedLookup } from '../adapters/dialling';
import { parseCommand } from './options';

const serve = (...args: string[]) => (parseCommand(args, '/home') as any).options;

test('the defaults listen on loopback, and the demo keeps to its own folder and to loopback', () => {
  expect(serve()).toMatchObject({
    host: '127.0.0.1',
    port: 8080,
    edition: 'enterprise',
    dataFolder: '/home/gatehouse-data',
    trustedProxies: [],
  });
  expect(serve('--demo')).toMatchObject({ dataFolder: '/home/gatehouse-demo', dialOnly: ['127.0.0.0/8'] });
});

test('the SSH listener follows --host, and picks a free port when the console does', () => {
  expect(serve().ssh).toEqual({ host: '127.0.0.1', port: 2222, isDefault: true });
  expect(serve('--port', '0', '--host', '::').ssh).toMatchObject({ host: '::', port: 0 });
  expect(serve('--port', '0', '--ssh-port', '22', '--ssh-host', '::').ssh).toEqual({
    host: '::',
    port: 22,
    isDefault: false,
  });
  expect(serve('--ssh-port', 'off').ssh).toBeUndefined();
  expect(serve('--core', 'https://bastion.example.com').ssh).toBeUndefined();
});

test.each([
  [['--port', '70000'], '--port takes a number'],
  [['--ssh-port', 'no'], '--ssh-port takes a number'],
  [['--ssh-port', '70000'], '--ssh-port takes a number'],
  [['--ssh-host', ''], '--ssh-host takes an address'],
  [['--core', 'https://bastion.example.com', '--ssh-port', '22'], '--core starts no SSH listener'],
  [['import-core'], "import-core takes the core's address"],
  [['import-core', 'bastion.example.com'], "import-core takes the core's address"],
  [['import-core', 'https://admin:secret@bastion.example.com'], 'The address must hold no credentials'],
  [['import-core', 'https://bastion.example.com', '--demo'], '--demo cannot go with import-core'],
  [['restore', 'file', '--dry-run'], '--dry-run goes with import-core'],
  [['--prot', '1'], "Unknown option '--prot'"],
  [['--host', ''], '--host takes an address'],
  [['--edition', 'gold'], '--edition takes'],
  [['--dial-only', '10.0.0.0/33'], '--dial-only takes'],
  [['--dial-only', ''], '--dial-only takes'],
  [['--core', 'https://bastion.example.com', '--core-zone', '+08:00'], '--core-zone takes'],
  [['--core', 'https://bastion.example.com', '--core-zone', 'Mars/Base'], '--core-zone takes'],
  [['--core-zone', 'Asia/Shanghai'], '--core-zone goes with --core'],
  [['--core', 'bastion.example.com'], '--core takes'],
  [['--core', 'https://bastion.example.com/ui/'], '--core takes'],
  [['--core', 'https://bastion.example.com', '--demo'], '--demo cannot go with it'],
  [['reset-password'], 'one username'],
  [['reset-password', 'admin', '--allow-from', '*'], 'one IP address'],
  [['backup'], 'backup takes one file'],
  [['restore', 'a', 'b'], 'restore takes one file'],
  [['--rate-limit', '0'], '--rate-limit takes'],
  [['--tls-cert', 'cert.pem'], 'give --tls-key a file'],
  [['--tls-key', 'key.pem'], 'give --tls-cert a file'],
  [['--tls-cert', '', '--tls-key', ''], 'give --tls-cert a file'],
  [['serve'], 'Unknown command'],
])('%j is refused', (args, message) => {
  expect(() => parseCommand(args, '/home')).toThrow(message);
});

test('--dial-only holds for addresses and for what names resolve to', async () => {
  const resolve = (allowed: string[]) =>
    new Promise((done) =>
      confinedLookup('localhost', allowed)('localhost', {}, (error, address) => done(error?.message ?? address)),
    );
  expect(await resolve(['127.0.0.0/8'])).toBe('127.0.0.1');
  expect(await resolve(['127.0.0.2'])).toContain('--dial-only');
  expect(() => confinedLookup('127.0.0.1', ['127.0.0.2'])).toThrow('--dial-only');
});
