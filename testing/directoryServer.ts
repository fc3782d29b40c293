import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { freePort } from './ports';

export const SUFFIX = 'dc=example,dc=test';

const encoded = (name: string, value: string | Buffer) => `${name}:: ${Buffer.from(value).toString('base64')}`;

const entry = (dn: string, attributes: Record<string, string | Buffer | undefined>) =>
  [['dn', dn], ...Object.entries(attributes)]
    .flatMap(([name, value]) => (value ? [encoded(name, value)] : []))
    .join('\n');

export interface DirectoryPerson {
  uid: string;
  cn?: string;
  mail?: string;
  ou?: 'staff' | 'guests';
  /** Any further attributes, also those of Active Directory below. */
  more?: Record<string, string | Buffer>;
}

const TEXT = 'EQUALITY caseIgnoreMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.15';
const INTEGER = 'EQUALITY integerMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.27';

/** As much of Active Directory's schema as its filters use. slapd knows its rule for matching bits. */
const ACTIVE_DIRECTORY_SCHEMA = [
  `attributetype ( 1.2.840.113556.1.4.221 NAME 'sAMAccountName' ${TEXT} )`,
  `attributetype ( 1.2.840.113556.1.4.8 NAME 'userAccountControl' ${INTEGER} )`,
  `attributetype ( 1.2.840.113556.1.4.302 NAME 'sAMAccountType' ${INTEGER} )`,
  "attributetype ( 1.2.840.113556.1.4.2 NAME 'objectGUID' EQUALITY octetStringMatch SYNTAX 1.3.6.1.4.1.1466.115.121.1.40 )",
  "attributetype ( 1.2.840.113556.1.2.102 NAME 'memberOf' SUP distinguishedName )",
  // This one is 389's and FreeIPA's.
  `attributetype ( 2.16.840.1.113730.3.1.610 NAME 'nsAccountLock' ${TEXT} )`,
  "objectclass ( 1.2.840.113556.1.5.9 NAME 'user' SUP inetOrgPerson MAY ( sAMAccountName $ userAccountControl $ sAMAccountType $ objectGUID $ memberOf $ nsAccountLock ) )",
];

/**
 * Debian's slapd on loopback, in a temporary folder. Everyone's password is `directory-` and their uid. Like many
 * real ones it takes an empty password as an anonymous visit, and lists only five entries unless asked in pages.
 */
export async function startDirectory(people: DirectoryPerson[], { hasTls = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const [configuration, contents, key, certificate] = ['slapd.conf', 'contents.ldif', 'key', 'cert'].map((name) =>
    join(folder, name),
  );
  mkdirSync(join(folder, 'data'));
  const selfSigned =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=Test -addext subjectAltName=IP:127.0.0.1'.split(' ');
  execFileSync('openssl', [...selfSigned, '-keyout', key, '-out', certificate], { stdio: 'ignore' });
  writeFileSync(
    configuration,
    [
      ...['core', 'cosine', 'inetorgperson', 'nis'].map((name) => `include /etc/ldap/schema/${name}.schema`),
      ...ACTIVE_DIRECTORY_SCHEMA,
      'modulepath /usr/lib/ldap',
      'moduleload back_mdb',
      'allow bind_anon_dn',
      ...(hasTls ? [`TLSCertificateFile ${certificate}`, `TLSCertificateKeyFile ${key}`] : []),
      'sizelimit size.soft=5 size.hard=5 size.pr=1000 size.prtotal=unlimited',
      'database mdb',
      `suffix ${SUFFIX}`,
      `rootdn cn=owner,${SUFFIX}`,
      'rootpw owner-secret-1',
      `directory ${join(folder, 'data')}`,
      'access to * by users read by anonymous auth\n',
    ].join('\n'),
  );
  const entries = [
    entry(SUFFIX, { objectClass: 'domain', dc: 'example' }),
    entry(`cn=reader,${SUFFIX}`, {
      objectClass: 'person',
      cn: 'reader',
      sn: 'reader',
      userPassword: 'reader-secret-1',
    }),
    ...['staff', 'guests'].map((ou) => entry(`ou=${ou},${SUFFIX}`, { objectClass: 'organizationalUnit', ou })),
    ...people.map(({ uid, cn = uid, mail, ou = 'staff', more }) =>
      entry(`uid=${uid},ou=${ou},${SUFFIX}`, {
        objectClass: more ? 'user' : 'inetOrgPerson',
        uid,
        cn,
        sn: cn,
        mail,
        userPassword: `directory-${uid}`,
        ...more,
      }),
    ),
  ];
  writeFileSync(contents, `${entries.join('\n\n')}\n`);
  execFileSync('/usr/sbin/slapadd', ['-q', '-f', configuration, '-l', contents]);
  const port = await freePort();
  const url = `ldap://127.0.0.1:${port}`;
  const secureUrl = `ldaps://127.0.0.1:${await freePort()}`;
  const log = join(folder, 'log');
  const logFile = openSync(log, 'w');
  const slapd = spawn(
    '/usr/sbin/slapd',
    ['-d', 'stats', '-f', configuration, '-h', hasTls ? `${url} ${secureUrl}` : url],
    { stdio: ['ignore', 'ignore', logFile] },
  );
  closeSync(logFile);
  const ended = once(slapd, 'exit');
  for (let isUp = false; !isUp; await delay(25)) {
    if (slapd.exitCode !== null) throw new Error('slapd did not start');
    const probe = connect(port, '127.0.0.1');
    isUp = await once(probe, 'connect').then(
      () => true,
      () => false,
    );
    probe.destroy();
  }
  return {
    url,
    secureUrl,
    /** The files behind `secureUrl`. The certificate is its own authority. */
    tls: { key, certificate },
    /** How many passwords it has been sent. */
    binds: () => readFileSync(log, 'utf8').split(' method=128').length - 1,
    /** The body that points the `ldap` category at it. */
    settings: {
      AUTH_LDAP: true,
      AUTH_LDAP_SERVER_URI: url,
      AUTH_LDAP_BIND_DN: `cn=reader,${SUFFIX}`,
      AUTH_LDAP_BIND_PASSWORD: 'reader-secret-1',
      AUTH_LDAP_SEARCH_OU: `ou=staff,${SUFFIX}|ou=guests,${SUFFIX}`,
      AUTH_LDAP_SEARCH_FILTER: '(uid=%(user)s)',
      AUTH_LDAP_USER_ATTR_MAP: { username: 'uid', name: 'CN', email: 'mail' },
      AUTH_LDAP_SEARCH_PAGED_SIZE: 4,
    },
    async stop() {
      slapd.kill();
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
