import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import pg from 'pg';
import { freePort } from './ports';
import { eventually } from './server';

const NOBODY = 65_534;

function launch(folder: string, command: string, flags: string[], options = {}) {
  const child = spawn(command, flags, { stdio: 'ignore', ...options });
  const ended = once(child, 'exit');
  return async (signal: NodeJS.Signals) => {
    child.kill(signal);
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
}

/** Debian's MariaDB on loopback, without TLS, and set not to honour backslashes as some installations are. */
export async function startMariaDb() {
  const [folder, port] = [mkdtempSync('/tmp/gatehouse-mariadb-'), await freePort()];
  const shared = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=4M',
  ];
  execFileSync('mariadb-install-db', [...shared, '--skip-test-db', '--auth-root-authentication-method=normal'], {
    stdio: 'pipe',
  });
  const socketPath = join(folder, 'socket');
  const stop = launch(folder, '/usr/sbin/mariadbd', [
    ...[...shared, `--socket=${socketPath}`, `--port=${port}`, '--bind-address=127.0.0.1', '--skip-name-resolve'],
    '--sql-mode=NO_BACKSLASH_ESCAPES',
  ]);
  const root: any = await eventually(() => createConnection({ socketPath, user: 'root' }));
  return {
    port,
    addUser: (name: string, password: string) => root.query(`CREATE USER '${name}'@'%' IDENTIFIED BY '${password}'`),
    accepts: (user: string, password: string) =>
      createConnection({ host: '127.0.0.1', port, user, password }).then(
        (connection) => connection.end().then(() => true),
        () => false,
      ),
    stop: () => root.end().then(() => stop('SIGKILL')),
  };
}

/** Debian's PostgreSQL on loopback. Over the network it takes TLS alone. It refuses to run as root. */
export async function startPostgreSql() {
  const [folder, port] = [mkdtempSync('/tmp/gatehouse-postgresql-'), await freePort()];
  const programs = join('/usr/lib/postgresql', readdirSync('/usr/lib/postgresql').at(-1), 'bin');
  const owner = { cwd: folder, ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (owner.uid) chownSync(folder, NOBODY, NOBODY);
  const script = `"$1/initdb" -D data -U boss -E UTF8 --no-sync && cd data
    printf '%s\\n' 'local all all trust' 'hostssl all all 127.0.0.1/32 scram-sha-256' >pg_hba.conf
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout server.key -out server.crt`;
  execFileSync('sh', ['-ec', script, 'sh', programs], { ...owner, stdio: 'pipe' });
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', folder, '-c', 'ssl=on', '-c', 'fsync=off'];
  const stop = launch(folder, join(programs, 'postgres'), flags, owner);
  const signIn = async (options: object) => {
    const client = new pg.Client({ port, database: 'postgres', ...options });
    await client.connect();
    return client;
  };
  const boss: any = await eventually(() => signIn({ host: folder, user: 'boss' }));
  return {
    port,
    addUser: (name: string, password: string) => boss.query(`CREATE ROLE ${name} LOGIN PASSWORD '${password}'`),
    accepts: (user: string, password: string) =>
      signIn({ host: '127.0.0.1', user, password, ssl: { rejectUnauthorized: false } }).then(
        (client) => client.end().then(() => true),
        () => false,
      ),
    stop: () => boss.end().then(() => stop('SIGINT')),
  };
}
