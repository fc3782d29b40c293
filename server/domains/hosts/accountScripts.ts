import type { Stored } from '../../engine/models/tables';
import type { Translate } from '../../engine/requests/texts';
import { HostFailure } from './failure';
import { quoted } from './quoting';

/** Ends the lines that this server writes to `authorized_keys`, so that it can tell them from other people's. */
export const KEY_COMMENT = 'added-by-gatehouse';

/** A leading dash would be read as an option, and a number as somebody else's user id. */
export const isAccountName = (name: string): boolean => /^\w[\w@.-]*$/.test(name) && !/^\d+$/.test(name);

/** `chpasswd` reads a line for each account, so a line break would set another account's password. */
export const isSettablePassword = (password: string): boolean => !/\p{Cc}/u.test(password);

/** Shell scripts that manage one Linux account. All are run as root. */
export class AccountScripts {
  private readonly name: string;

  constructor(
    private readonly username: string,
    private readonly t: Translate,
  ) {
    if (!isAccountName(username)) throw new HostFailure(t, 'accountName', { username });
    this.name = quoted(username);
  }

  /** Prints nothing where there is no such account. */
  userId(): string {
    return `id -u ${this.name} 2>/dev/null || true`;
  }

  /** `*` is no password, where the default `!` would also lock out keys on a server without PAM. */
  create(home = ''): string {
    const options = `-m -p '*' -s "$(command -v bash || echo /bin/sh)" ${home && `-d ${quoted(home)}`}`;
    const group = `$(getent group ${this.name} >/dev/null && echo -g ${this.name})`;
    return `id -u ${this.name} >/dev/null 2>&1 || useradd ${options} ${group} ${this.name}`;
  }

  configure({ shell, system_groups }: Stored<'systemUsers'>): string {
    const groups = system_groups.split(/[,，]/).flatMap((group) => group.trim() || []);
    return [
      ...(shell ? [`usermod -s ${quoted(shell)} ${this.name} >/dev/null`] : []),
      ...groups.map((group) => `groupadd -f -- ${quoted(group)}\nusermod -a -G ${quoted(group)} ${this.name}`),
    ].join('\n');
  }

  /** A file that sudo cannot read would lock everybody out of it, so it is checked before it takes effect. */
  allowSudo(commands: string): string {
    const list = commands.split(/[\r\n]+/).flatMap((line) => line.trim().replace(/,$/, '') || []);
    // sudo skips a file with a dot in its name.
    const file = `/etc/sudoers.d/gatehouse-${this.username.replace(/\W/g, (sign) => `-${sign.charCodeAt(0)}`)}`;
    if (list.length === 0) return `rm -f ${file}`;
    return `if command -v visudo >/dev/null; then
      printf '%s\\n' ${quoted(`"${this.username}" ALL=(ALL) NOPASSWD: ${list.join(', ')}`)} >${file}.new
      chmod 440 ${file}.new
      visudo -cf ${file}.new >&2 || { rm ${file}.new; exit 1; }
      mv ${file}.new ${file}
    else echo no-sudo; fi`;
  }

  setPassword(password: string): string {
    if (!isSettablePassword(password)) throw new HostFailure(this.t, 'password');
    return `printf '%s:%s\\n' ${this.name} ${quoted(password)} | chpasswd`;
  }

  addKey(publicKey: string): string {
    return this.inKeyFolder(`touch authorized_keys
      if ! cut -d' ' -f1,2 authorized_keys | grep -qxF ${quoted(publicKey)}; then
        [ -z "$(tail -c 1 authorized_keys)" ] || echo >>authorized_keys
        echo ${quoted(`${publicKey} ${KEY_COMMENT}`)} >>authorized_keys
      fi`);
  }

  /** Takes away all other keys, or only those that this server put there. */
  removeOtherKeys(publicKey: string, which: 'all' | 'own'): string {
    const alsoKept = which === 'own' ? ` || $NF != "${KEY_COMMENT}"` : '';
    return this
      .inKeyFolder(`awk -v key=${quoted(publicKey)} 'index($0, key)${alsoKept}' authorized_keys >authorized_keys.new
      test -s authorized_keys.new
      mv authorized_keys.new authorized_keys`);
  }

  /** As the account itself: root would follow a link that its owner had pointed at somebody else's file. */
  private inKeyFolder(script: string): string {
    const whole = `set -e; umask 077; mkdir -p "$HOME/.ssh"; cd "$HOME/.ssh"\n${script}
      restorecon -R . 2>/dev/null || true`;
    return `su -s /bin/sh -c ${quoted(whole)} ${this.name}`;
  }
}
