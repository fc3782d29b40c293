import { matchAt, readValue, type Source, type Span } from './values';

interface Program {
  name: RegExp;
  /** Sticky. It matches from the start of an argument up to the credential. */
  option: RegExp;
  /** Sticky. What is left readable at the start of the option's value: a user's name. Without it there is no password. */
  user?: RegExp;
  /** What follows its own options is another program's command line. */
  runsAnother?: true;
}

const PROGRAMS: Program[] = [
  // After `-p` and a space comes a database, and `-p80:80` is a container's port.
  { name: /^(?:mysql\w*|mariadb[\w-]*|mycli|xtrabackup|innobackupex)$/, option: /-p(?!\d+:\d+\s)|password +(?=\S)/y },
  { name: /^(?:7z[ar]?|rar|unrar)$/, option: /-h?p/y },
  { name: /^sshpass$/, option: /-p */y, runsAnother: true },
  { name: /^(?:redis|valkey|keydb)-(?:cli|benchmark)$/, option: /(?:-a|auth +\w+(?= +[^\s;|&>-])|auth) +/iy },
  {
    name: /^(?:mongo(?:sh|dump|restore|export|import|stat|top)?|login|useradd|usermod|cqlsh)$/,
    option: /-p *(?!-| )/y,
  },
  { name: /^(?:ldap(?:search|add|modify|delete|passwd|whoami|compare))$/, option: /-w *(?!-| )/y },
  { name: /^(?:sqlcmd|bcp|ipmitool|zip|unzip|mosquitto_[ps]ub)$/, option: /-P *(?!-| )/y },
  { name: /^(?:plink|pscp|psftp)$/, option: /-pw +/y },
  { name: /^ssh-keygen$/, option: /-[NP] +/y },
  { name: /^openssl$/, option: /-[kK] +/y },
  { name: /^snmp(?:walk|get|set|bulkwalk)$/, option: /-[cAX] +/y },
  { name: /^rabbitmqctl$/, option: /(?:add_user|change_password) +\S+ +/y },
  { name: /^htpasswd$/, option: /-(?=\w{0,8}n)(?=\w{0,8}b)\w+ +\S+ +|-(?=\w{0,8}b)\w+ +(?:-\w+ +){0,4}\S+ +\S+ +/y },
  { name: /^(?:curl|etcdctl)$/, option: /-[a-zA-Z]{0,8}[uU] *|--(?:proxy-)?user[ =]+/y, user: /[^:\s]{0,256}:/y },
  { name: /^lftp$/, option: /-u +/y, user: /[^,\s]{0,256},/y },
  { name: /^(?:smbclient|rpcclient|smbcacls)$/, option: /-U *|--user[ =]+/y, user: /[^%\s]{0,256}%/y },
  { name: /^(?:sqlplus|expdp|impdp|rman)$/, option: /(?=["']?\w{1,128}\/)/y, user: /\w{1,128}\//y },
];

/** One test tells most words from all of the programs. */
const ANY_PROGRAM = new RegExp(PROGRAMS.map(({ name }) => name.source).join('|'));

/** In `find -user mysql -print`, a program's name is only a value. */
const TAKES_NAME = /^(?:-i?name|--name|-user|-group|-path|-u|-g|-h|find|ssh)$/;

/** `/usr/bin/mysql` is a program, and `/var/lib/mysql` is none. */
function programNamed(word: string): Program | undefined {
  const slash = word.lastIndexOf('/');
  const name = word.slice(slash + 1);
  if (!ANY_PROGRAM.test(name) || (slash >= 0 && !/(?:bin|^\.)$/.test(word.slice(0, slash)))) return undefined;
  return PROGRAMS.find((program) => program.name.test(name));
}

function afterUser(text: string, span: Span, user: RegExp): Span[] {
  const name = matchAt(user, text, span.start);
  if (!name) return [];
  const start = span.start + name.length;
  return start < span.end && !/^\$\{?[A-Z_]+\}?$/.test(text.slice(start, span.end)) ? [{ start, end: span.end }] : [];
}

/** Options that hold a credential for some programs and not for others: `mysql -p…`, but not `ssh -p 22`. */
export function programCredentials(source: Source): Span[] {
  const { text, quotes } = source;
  const found: Span[] = [];
  const words = /\\\n|[;|&\n]|[^\s;|&"'`()]+/g;
  let running: { program: Program; quote: number | undefined } | undefined;
  let previous = '';
  for (let match = words.exec(text); match; match = words.exec(text)) {
    const [word] = match;
    const quote = quotes[match.index];
    const option = running && matchAt(running.program.option, text, match.index);
    if (/^[;|&\n]$/.test(word)) {
      // The semicolon in `mysql -e "a; b" -p…` ends nothing.
      if (!quote || quote === running?.quote) running = undefined;
    } else if (running && option !== undefined && (word.startsWith('-') || quote === running.quote || !option)) {
      const { user } = running.program;
      const { spans, next } = readValue(source, match.index + option.length);
      found.push(...(user ? spans.flatMap((span) => afterUser(text, span, user)) : spans));
      words.lastIndex = Math.max(words.lastIndex, next);
    } else {
      const program = TAKES_NAME.test(previous) ? undefined : programNamed(word);
      if (program) running = { program, quote };
      else if (running?.program.runsAnother && !/^-[fdP]$/.test(previous) && !word.startsWith('-')) running = undefined;
    }
    previous = word;
  }
  return found;
}
