import { createHash } from 'node:crypto';
import { quoted } from '../hosts/quoting';

export interface HostAccount {
  name: string;
  uid: number;
  home: string;
}

export interface KeyLine {
  account: HostAccount;
  file: string;
  line: number;
  /** The key in base64, as the line has it. */
  blob: string;
  fingerprint: string;
  comment: string;
  /** When its file was last changed. */
  changed: number;
  isLast: boolean;
}

export interface HostProcess {
  pid: number;
  parent: number;
  uid: number;
  started: number;
  command: string;
}

/** What a host holds now. Its times are by this server's clock, however wrong the host's is. */
export interface Survey {
  accounts: HostAccount[];
  keys: KeyLine[];
  processes: HostProcess[];
}

/** Options come first, and may quote anything. */
const KEY_LINE = /^\s*(?:(?:[^\s"#]|"(?:\\.|[^"\\])*")+\s+)??(?:ssh|ecdsa|sk|rsa)-\S+\s+(AAAA[A-Za-z\d+/]+=*)(.*)$/s;

export function readKeyLine(line: string): Pick<KeyLine, 'blob' | 'fingerprint' | 'comment'> | undefined {
  const [, blob, comment = ''] = KEY_LINE.exec(line) ?? [];
  if (!blob) return undefined;
  const digest = createHash('sha256').update(Buffer.from(blob, 'base64')).digest('base64');
  return { blob, fingerprint: `SHA256:${digest.replace(/=+$/, '')}`, comment: comment.trim() };
}

/** For root, and changes nothing. A directory may not list its accounts, so those that matter are asked for by name. */
export function surveyScript(usernames: readonly string[]): string {
  return `processes=$(ps -A -ww -o pid= -o ppid= -o uid= -o etimes= -o stat= -o args=)
    printf '%s\\n' "$processes" | cut -c 1-1000 | sed 's/^/P /'
    echo "S $$"
    echo "T $(date +%s)"
    accounts=$({ getent passwd; getent passwd -- ${usernames.map(quoted).join(' ')} || true; } | sort -u)
    printf '%s\\n' "$accounts" | cut -d: -f1,3,6 | sed 's/^/A /'
    places=".ssh/authorized_keys .ssh/authorized_keys2 $(sshd -T 2>/dev/null | sed -n 's/^authorizedkeysfile //p')"
    printf '%s\\n' "$accounts" | awk -F: -v places="$places" '{
      count = split(places, place, " ")
      for (i = 1; i <= count; i++) {
        file = place[i]; gsub(/%h/, $6, file); gsub(/%u/, $1, file); gsub(/%U/, $3, file)
        print $1 ":" (file ~ /^\\// ? file : $6 "/" file)
      }
    }' | sort -u | while IFS=: read -r name file; do
      [ -f "$file" ] || continue
      printf 'F %s:%s:%s\\n' "$name" "$(stat -L -c %Z "$file")" "$file"
      awk '/AAAA/ { print "K " NR ":" $0 }' <"$file"
    done
    echo E`;
}

function readProcess(text: string, began: number): HostProcess | undefined {
  const [, pid, parent, uid, age, state = '', command = ''] =
    /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/s.exec(text) ?? [];
  if (!pid || state.startsWith('Z')) return undefined;
  return { pid: Number(pid), parent: Number(parent), uid: Number(uid), started: began - Number(age) * 1000, command };
}

/** Leaves out the survey's own shell, with its children and all that leads to it. */
function withoutOwn(processes: readonly HostProcess[], shell: number): HostProcess[] {
  const parents = new Map(processes.map(({ pid, parent }) => [pid, parent]));
  const own = new Set<number>();
  for (let pid: number | undefined = shell; pid && !own.has(pid); pid = parents.get(pid)) own.add(pid);
  return processes.filter(({ pid, parent }) => !own.has(pid) && parent !== shell && parents.get(parent) !== shell);
}

/** `time` is when the answer came. Undefined for one that was cut short, which must not pass for a clean host. */
export function readSurvey(answer: string, time: number): Survey | undefined {
  if (!answer.endsWith('\nE\n')) return undefined;
  const survey: Survey = { accounts: [], keys: [], processes: [] };
  let hostTime = 0;
  let shell = 0;
  let place: Pick<KeyLine, 'account' | 'file' | 'changed'> | undefined;
  for (const line of answer.split('\n')) {
    const text = line.slice(2);
    const [first = '', ...rest] = text.split(':');
    if (line.startsWith('S ')) shell = Number(text);
    if (line.startsWith('T ')) hostTime = Number(text);
    if (line.startsWith('A ')) survey.accounts.push({ name: first, uid: Number(rest[0]), home: rest[1] ?? '' });
    if (line.startsWith('F ')) {
      const account = survey.accounts.find(({ name }) => name === first);
      place = account && {
        account,
        file: rest.slice(1).join(':'),
        changed: time - (hostTime - Number(rest[0])) * 1000,
      };
    }
    const process = line.startsWith('P ') && readProcess(text, time);
    if (process) survey.processes.push(process);
    const key = line.startsWith('K ') && readKeyLine(rest.join(':'));
    if (!key || !place) continue;
    const before = survey.keys.at(-1);
    if (before?.account === place.account && before.file === place.file) before.isLast = false;
    survey.keys.push({ ...place, ...key, line: Number(first), isLast: true });
  }
  return { ...survey, processes: withoutOwn(survey.processes, shell) };
}
