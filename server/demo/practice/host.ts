import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import ssh2, { type Session } from 'ssh2';
import { generateKeyPair } from '../../adapters/sshKeys';
import { sameToken } from '../../domains/identity/signIns';
import { FileTree, HOME } from './fileTree';
import { Interpreter } from './interpreter';
import { converse } from './lineEditor';
import { serveSftp } from './sftp';

const FILES = {
  [`${HOME}/README.txt`]: 'Nothing here is real, and it is all reset when the demo restarts.\n',
  [`${HOME}/app/settings.ini`]: '[server]\nport = 8000\nworkers = 4\n',
  [`${HOME}/logs/access.log`]: '192.0.2.7 GET /health 200\n192.0.2.9 GET /orders 200\n192.0.2.9 POST /orders 500\n',
  '/tmp/example.txt': 'An example file.\n',
};

function serveSession(session: Session, hostname: string, files: FileTree): void {
  const interpreter = new Interpreter(hostname, files);
  session
    .on('pty', (accept) => accept())
    .on('sftp', (accept) => serveSftp(accept(), files))
    .on('shell', (accept) => {
      const channel = accept();
      void converse(channel, hostname, interpreter).then(() => {
        channel.exit(0);
        channel.end();
      });
    })
    .on('exec', (accept, _, { command }) => {
      const channel = accept().resume();
      const { output, status } = interpreter.run(command);
      channel.write(output);
      channel.exit(status);
      channel.end();
    });
}

/** An SSH server on loopback for the user `practice`. Resolves with its port, and runs until the signal aborts. */
export async function startPracticeHost(hostname: string, password: string, stopped: AbortSignal): Promise<number> {
  const files = new FileTree(FILES);
  const ssh = new ssh2.Server({ hostKeys: [generateKeyPair(hostname).private] }, (client) =>
    client
      .on('error', () => client.end())
      .on('authentication', (attempt) =>
        attempt.method === 'password' && attempt.username === 'practice' && sameToken(attempt.password, password)
          ? attempt.accept()
          : attempt.reject(['password']),
      )
      .on('session', (accept) => serveSession(accept(), hostname, files)),
  );
  const sockets = new Set<Socket>();
  const listener = createServer({ noDelay: true }, (socket) => {
    ssh.injectSocket(socket.once('close', () => sockets.delete(socket)));
    sockets.add(socket);
  });
  stopped.addEventListener('abort', () => sockets.forEach((socket) => socket.destroy()));
  await once(listener.listen({ host: '127.0.0.1', port: 0, signal: stopped }), 'listening');
  return (listener.address() as AddressInfo).port;
}
