import { posix } from 'node:path';
import { commandsOf } from '@contract/sessions/shellCommands';
import { FileFailure, type FileTree, HOME } from './fileTree';

const HELP = `This is a practice host. Its files are in memory, and it starts no real program.
这是一台练习主机：文件只存在于内存中，不会运行任何真实程序。

  ls [-l]  cd  pwd  cat  echo [> file]  touch  mkdir  rm  mv
  whoami  hostname  date  uptime  clear  help  exit

  reboot                    a command filter denies it / 会被命令过滤器拦截
  systemctl restart nginx   it waits for approval / 需要复核
  sudo ls                   its password stays out of the recording / 密码不会进入录像`;

export interface Result {
  output: string;
  status: number;
}

type Program = (words: string[], options: string) => string | void;

const lines = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join('');

/** A few familiar commands, acted out on a file tree. */
export class Interpreter {
  folder = HOME;

  constructor(
    private readonly hostname: string,
    private readonly files: FileTree,
  ) {}

  /** Commands run one after another, whatever joins them. */
  run(line: string): Result {
    const results = commandsOf(line).map((command) => this.runOne(command));
    return { output: results.map(({ output }) => output).join(''), status: results.at(-1)?.status ?? 0 };
  }

  /** What Tab adds to the line, where only one command or file fits. */
  completion(line: string): string {
    const word = line.split(' ').at(-1) ?? '';
    const cut = word.lastIndexOf('/') + 1;
    const folder = this.resolve(word.slice(0, cut));
    const names = line.includes(' ')
      ? (this.files.find(folder) ? this.files.list(folder) : []).map(
          ([name, { content }]) => name + (content ? ' ' : '/'),
        )
      : Object.keys(this.programs).map((name) => `${name} `);
    const [only, other] = names.filter((name) => name.startsWith(word.slice(cut)));
    return only && !other ? only.slice(word.length - cut) : '';
  }

  private runOne(command: string): Result {
    const [, call = command, arrow, target] = /^(.*?)\s*(>>?)\s*(\S+)$/.exec(command) ?? [];
    const [name = '', ...given] = call.replace(/^sudo\s+/, '').split(/\s+/);
    const program = Object.hasOwn(this.programs, name) ? this.programs[name] : undefined;
    if (!program) return { output: `${name}: a practice host has no such command. Try help.\n`, status: 127 };
    const isOption = (word: string): boolean => name !== 'echo' && word.startsWith('-');
    try {
      const output =
        program(
          given.filter((word) => !isOption(word)),
          given.filter(isOption).join(''),
        ) ?? '';
      if (!target) return { output, status: 0 };
      const path = this.resolve(target);
      const kept = arrow === '>>' && this.files.find(path) ? [this.files.read(path)] : [];
      this.files.write(path, Buffer.concat([...kept, Buffer.from(output)]));
      return { output: '', status: 0 };
    } catch (error) {
      if (!(error instanceof FileFailure)) throw error;
      return { output: `${name}: ${error.message}\n`, status: 1 };
    }
  }

  private resolve(path: string): string {
    return posix.resolve(this.folder, path.replace(/^~/, HOME));
  }

  private each(paths: string[], work: (path: string) => unknown): void {
    for (const path of paths) work(this.resolve(path));
  }

  private readonly programs: Record<string, Program> = {
    help: () => lines([HELP]),
    echo: (words) => lines([words.join(' ')]),
    pwd: () => lines([this.folder]),
    whoami: () => lines(['practice']),
    hostname: () => lines([this.hostname]),
    date: () => lines([new Date().toUTCString()]),
    uptime: () => lines([`up ${Math.floor(process.uptime() / 60)} min`]),
    clear: () => '\x1b[H\x1b[2J',
    systemctl: (words) => lines([`A real host would now ${words.join(' ') || 'list its services'}.`]),
    reboot: () => lines(['A real host would now restart.']),
    cat: (paths) => paths.map((path) => this.files.read(this.resolve(path)).toString()).join(''),
    ls: ([path = '.'], options) =>
      lines(
        this.files.list(this.resolve(path)).map(([name, { content }]) => {
          const facts = `${content ? '-rw-r--r--' : 'drwxr-xr-x'} practice ${String(content?.length ?? 0).padStart(8)} `;
          return (options.includes('l') ? facts : '') + (content ? name : `${name}/`);
        }),
      ),
    cd: ([path = HOME]) => {
      if (this.files.get(this.resolve(path)).content) throw new FileFailure('No such file or directory');
      this.folder = this.resolve(path);
    },
    touch: (paths) => this.each(paths, (path) => this.files.find(path) ?? this.files.write(path, Buffer.alloc(0))),
    mkdir: (paths) => this.each(paths, (path) => this.files.makeFolder(path)),
    mv: ([from = '', to = '']) => this.files.rename(this.resolve(from), this.resolve(to)),
    rm: (paths, options) =>
      this.each(paths, (path) => {
        if (!options.includes('r')) this.files.read(path);
        this.files.remove(path);
      }),
  };
}
