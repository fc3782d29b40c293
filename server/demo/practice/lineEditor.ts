import type { Duplex } from 'node:stream';
import { HOME } from './fileTree';
import type { Interpreter } from './interpreter';

const LONGEST_LINE = 4096;
const UP = '\x1b[A';
const DOWN = '\x1b[B';

const KEYS = /\x1b(?:\[[0-?]*[@-~]|O.)?|[^]/gu;

/** A prompt with history and completion. Resolves when the user leaves. */
export function converse(stream: Duplex, hostname: string, interpreter: Interpreter): Promise<void> {
  const history: string[] = [];
  let line = '';
  let recalled = 0;
  /** The `sudo` line whose password is being typed. */
  let held: string | undefined;
  const print = (text: string): unknown => stream.write(text.replaceAll('\n', '\r\n'));
  const prompt = (): string =>
    `\x1b[32mpractice@${hostname}\x1b[0m:\x1b[36m${interpreter.folder.replace(HOME, '~')}\x1b[0m$ `;
  const replaceLine = (text: string): void => {
    line = text;
    if (!held) print(`\r\x1b[K${prompt()}${line}`);
  };
  const append = (text: string): void => {
    line += text;
    if (!held) print(text);
  };
  const enter = (): void => {
    const command = held ?? line;
    const wasHeld = held !== undefined;
    held = !wasHeld && /^\s*sudo\s/.test(command) ? command : undefined;
    if (!wasHeld && command.trim()) history.push(command);
    line = '';
    recalled = history.length;
    print(held ? '\n[sudo] password for practice (any will do): ' : `\n${interpreter.run(command).output}${prompt()}`);
  };

  print(`${interpreter.run('help').output}\n${prompt()}`);
  return new Promise((resolve) => {
    stream.setEncoding('utf8').on('data', (keys: string) => {
      for (const [key] of keys.matchAll(KEYS)) {
        const isEnter = key === '\r' || key === '\n';
        if ((key === '\x04' && !line) || (isEnter && !held && /^\s*(exit|logout)\s*$/.test(line))) {
          print('\n');
          return resolve();
        }
        if (isEnter) enter();
        else if (key === '\x03') {
          line = '';
          held = undefined;
          print(`^C\n${prompt()}`);
        } else if (key === '\x7f' || key === '\b') replaceLine(line.replace(/.$/u, ''));
        else if (key === '\x15') replaceLine('');
        else if (key === '\t') append(interpreter.completion(line));
        else if ((key === UP || key === DOWN) && !held) {
          recalled = Math.max(0, Math.min(history.length, recalled + (key === UP ? -1 : 1)));
          replaceLine(history[recalled] ?? '');
        } else if (key >= ' ' && line.length < LONGEST_LINE) append(key);
      }
    });
  });
}
