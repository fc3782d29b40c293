import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, closeSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import pg from 'pg';
import type { TestCertificate } from './certificates';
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

function installCertificate(folder: string, { key, cert }: TestCertificate) {
  writeFileSync(join(folder, 'server.key'), key);
  writeFileSync(join(folder, 'server.crt'), cert);
}

/**
 * Debian's MariaDB on loopback, with TLS only if it is given a certificate. It logs every statement, and is set not to
 * honour backslashes, as some installations are.
 */
export async function startMariaDb(certificate?: TestCertificate) {
  const folder = mkdtempSync('/tmp/gatehouse-mariadb-');
  const port = await freePort();
  const shared = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=4M',
  ];
  execFileSync('mariadb-install-db', [...shared, '--skip-test-db', '--auth-root-authentication-method=normal'], {
    stdio: 'pipe',
  });
  if (certificate) installCertificate(folder, certificate);
  const socketPath = join(folder, 'socket');
  const stop = launch(folder, '/usr/sbin/mariadbd', [
    ...shared,
    `--socket=${socketPath}`,
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    '--skip-name-resolve',
    '--sql-mode=NO_BACKSLASH_ESCAPES',
    '--general-log',
    `--general-log-file=${folder}/log`,
    ...(certificate ? [`--ssl-cert=${folder}/server.crt`, `--ssl-key=${folder}/server.key`] : []),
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
    query: (statement: string) => root.query(statement),
    log: () => readFileSync(join(folder, 'log'), 'utf8'),
    async useCertificate(next: TestCertificate) {
      installCertificate(folder, next);
      await root.query('FLUSH SSL');
    },
    stop: () => root.end().then(() => stop('SIGKILL')),
  };
}

/** Debian's PostgreSQL on loopback. Over the network it takes TLS alone. It logs sign-ins and DDL, and refuses to run as root. */
export async function startPostgreSql() {
  const folder = mkdtempSync('/tmp/gatehouse-postgresql-');
  const port = await freePort();
  const programs = join('/usr/lib/postgresql', readdirSync('/usr/lib/postgresql').at(-1), 'bin');
  const owner = { cwd: folder, ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (owner.uid) chownSync(folder, NOBODY, NOBODY);
  const script = `"$1/initdb" -D data -U boss -E UTF8 --no-sync && cd data
    printf '%s\\n' 'local all all trust' 'hostssl all all 127.0.0.1/32 scram-sha-256' >pg_hba.conf
    printf '%s\\n' ssl=on log_statement=ddl log_connections=on >>postgresql.conf
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout server.key -out server.crt`;
  execFileSync('sh', ['-ec', script, 'sh', programs], { ...owner, stdio: 'pipe' });
  const logFile = openSync(join(folder, 'log'), 'w');
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', folder, '-c', 'fsync=off'];
  const stop = launch(folder, join(programs, 'postgres'), flags, { ...owner, stdio: ['ignore', 'ignore', logFile] });
  closeSync(logFile);
  const signIn = async (options: object) => {
    const client = new pg.Client({ port, database: 'postgres', ...options });
    await client.connect();
    return client;
  };
  const boss: any = await eventually(() => signIn({ host: folder, user: 'boss' }));
  const loadedAt = async () => (await boss.query('SELECT pg_conf_load_time()::text AS time')).rows[0].time;
  // The server tells its sessions once it has read everything itself.
  const reload = async () => {
    const before = await loadedAt();
    await boss.query('SELECT pg_reload_conf()');
    await eventually(async () => expect(await loadedAt()).not.toBe(before));
    // It takes no connection until it has finished.
    await (await signIn({ host: folder, user: 'boss' })).end();
  };
  return {
    port,
    addUser: (name: string, password: string) => boss.query(`CREATE ROLE ${name} LOGIN PASSWORD '${password}'`),
    accepts: (user: string, password: string) =>
      signIn({ host: '127.0.0.1', user, password, ssl: { rejectUnauthorized: false } }).then(
        (client) => client.end().then(() => true),
        () => false,
      ),
    query: (statement: string) => boss.query(statement),
    log: () => readFileSync(join(folder, 'log'), 'utf8'),
    /** Signs in with the server's own client, and returns the role's name. */
    psqlAs: (user: string, password: string) =>
      execFileSync(
        join(programs, 'psql'),
        ['-XwAtc', 'SELECT user', `host=127.0.0.1 port=${port} user=${user} dbname=postgres`],
        { env: { PGPASSWORD: password }, encoding: 'utf8' },
      ).trim(),
    async useCertificate(next: TestCertificate) {
      installCertificate(join(folder, 'data'), next);
      await reload();
    },
    async configure({ method, ssl = 'on' }: { method: string; ssl?: string }) {
      writeFileSync(join(folder, 'data/pg_hba.conf'), `local all all trust\nhost all all 127.0.0.1/32 ${method}\n`);
      await boss.query(`ALTER SYSTEM SET ssl = ${ssl}`);
      await reload();
    },
    stop: () => boss.end().then(() => stop('SIGINT')),
  };
}
