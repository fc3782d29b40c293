import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readlinkSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './ports';

export const ROOT_PASSWORD = 'Root-of-the-test-host-1';

/** Everything that making accounts and signing in writes to. Each is an empty file system inside the host. */
const PRIVATE_FOLDERS = ['/etc', '/home', '/root', '/run', '/tmp', '/var/log', '/var/mail'];

/** What the host takes over from this machine's /etc. No secret is among it. */
const SETTINGS = `alternatives bash.bashrc default group hosts inputrc ld.so.cache login.defs nsswitch.conf os-release
  pam.d passwd profile security shells skel`.split(/\s+/);

const PATH = '/usr/sbin:/usr/bin:/sbin:/bin';

// It ends when its input does, and every process of the host with it, so a killed test run leaves nothing behind.
// As the first process it inherits orphans. `wait` reaps them, or a killed command would stay listed as a zombie.
const ISOLATE = `set -e
[ "$(readlink /proc/self/ns/mnt)" != "$OUTSIDE" ]
mount -t tmpfs -o mode=755 tmpfs "$STAGE"
cd /etc && cp -a ${SETTINGS.join(' ')} "$STAGE" && cd /
touch "$STAGE/$MARK"
mount --bind "$STAGE" /etc
for folder in ${PRIVATE_FOLDERS.slice(1).join(' ')}; do mount -t tmpfs -o mode=755 tmpfs $folder; done
echo isolated
exec 3<&0
cat <&3 >/dev/null &
wait $!`;

const SET_UP = `chmod 1777 /tmp
mkdir -p /run/sshd /etc/ssh /etc/sudoers.d
touch /var/log/lastlog /var/log/wtmp
pwconv && grpconv
echo 'root:${ROOT_PASSWORD}' | chpasswd
printf '%s\\n' 'Defaults !fqdn' 'root ALL=(ALL:ALL) ALL' '%sudo ALL=(ALL:ALL) ALL' '@includedir /etc/sudoers.d' >/etc/sudoers
chmod 440 /etc/sudoers
sed -i '/pam_loginuid/d; /pam_motd/d' /etc/pam.d/sshd
sed -i 's/pam_unix.so nullok/& nodelay/' /etc/pam.d/common-auth`;

/**
 * Debian's OpenSSH on loopback, in mount and process namespaces of its own, so that its accounts are not this
 * machine's. Nothing is run in it until that has been checked. It needs root.
 */
export async function startOpenSsh() {
  if (process.getuid?.() !== 0) throw new Error('The OpenSSH test host needs root, to make its namespaces.');
  const mark = `test-host-${randomUUID()}`;
  const outside = readlinkSync('/proc/self/ns/mnt');
  const holder = spawn(
    'unshare',
    ['--mount', '--propagation', 'private', '--pid', '--fork', '--kill-child', '--mount-proc', 'sh', '-c', ISOLATE],
    {
      env: { PATH, OUTSIDE: outside, MARK: mark, STAGE: mkdtempSync(join(tmpdir(), 'host-')) },
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const ended = once(holder, 'exit');
  const stop = async () => {
    holder.stdin.end();
    await ended;
  };
  const inside = `/proc/${holder.pid}`;
  const [said] = await Promise.race([once(holder.stdout, 'data'), ended]);
  const isIsolated =
    String(said).trim() === 'isolated' &&
    readlinkSync(`${inside}/ns/mnt`) !== outside &&
    !existsSync(`/etc/${mark}`) &&
    PRIVATE_FOLDERS.every((folder) => statSync(`${inside}/root${folder}`).dev !== statSync(folder).dev);
  if (!isIsolated) {
    await stop();
    throw new Error('The OpenSSH test host is not isolated from this machine, so it is not used.');
  }

  /** Runs a script as root in the host, and returns what it printed. `given` become $1, $2 and so on. */
  const run = (script: string, ...given: string[]) =>
    execFileSync(
      'nsenter',
      [
        `--mount=${inside}/ns/mnt`,
        `--pid=${inside}/ns/pid_for_children`,
        'sh',
        '-ec',
        `[ -e /etc/${mark} ] || exit 99\n${script}`,
        'sh',
        ...given,
      ],
      { env: { PATH }, encoding: 'utf8', stdio: 'pipe' },
    ).trim();

  const port = await freePort();
  const configuration = [
    `ListenAddress 127.0.0.1:${port}`,
    'HostKey /etc/ssh/key',
    'PermitRootLogin yes',
    'UsePAM yes',
    'KbdInteractiveAuthentication no',
    'Subsystem sftp internal-sftp',
    'AcceptEnv LANG LC_*',
  ];
  /** Also starts the server, or restarts it. Returns the key's fingerprint. */
  const replaceHostKey = () =>
    run(`if [ -e /run/sshd.pid ]; then kill "$(cat /run/sshd.pid)"; while [ -e /run/sshd.pid ]; do sleep 0.02; done; fi
      rm -f /etc/ssh/key*
      ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/key
      /usr/sbin/sshd -E /var/log/sshd.log
      timeout 20 sh -c 'until [ -s /run/sshd.pid ]; do sleep 0.02; done'
      ssh-keygen -lf /etc/ssh/key.pub | cut -d' ' -f2`);
  run(`${SET_UP}\nprintf '%s\\n' "$@" >/etc/ssh/sshd_config`, ...configuration);

  return {
    port,
    fingerprint: replaceHostKey(),
    /** The fields of an asset that stands for this host. */
    asset: { ip: '127.0.0.1', protocols: [`ssh/${port}`] },
    run,
    addUser: (username: string, password: string, groups = '') =>
      run(`useradd -m -s /bin/bash -G "$3" "$1"; printf '%s:%s\\n' "$1" "$2" | chpasswd`, username, password, groups),
    replaceHostKey,
    stop,
  };
}

export type OpenSsh = Awaited<ReturnType<typeof startOpenSsh>>;
