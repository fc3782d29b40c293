import { closeSync, constants, existsSync, fsyncSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { HEAD_FILE } from '../../storage/dataFolder';
import { type Kind, KINDS } from './entries';
import type { Tip } from './seals';
import { isSignedBy, type SigningKey } from './signing';

const FORMAT = 'Gatehouse checkpoint 1';

/** The head is written over in place, always at this length, which leaves no moment without one. */
const HEAD_BYTES = 2048;

/** How far the trail reaches. */
export type Reach = { position: number; tips: Partial<Record<Kind, Tip>> };

export type Checkpoint = Reach & { format: string; time: number; key: string; signature: string };

/** In an order of its own, so that a checkpoint may pass through tools that sort JSON's keys. */
function signedText({ position, tips }: Reach, time: number): string {
  const ends = KINDS.flatMap((kind) => (tips[kind] ? [[kind, tips[kind].id, tips[kind].dated, tips[kind].link]] : []));
  return JSON.stringify([FORMAT, position, time, ends]);
}

export function signCheckpoint({ position, tips }: Reach, time: number, key: SigningKey): Checkpoint {
  const signature = key.sign(signedText({ position, tips }, time));
  return { format: FORMAT, position, time, tips: { ...tips }, key: key.publicKey, signature };
}

function isGenuine(checkpoint: Checkpoint): boolean {
  try {
    return isSignedBy(checkpoint.key, signedText(checkpoint, checkpoint.time), checkpoint.signature);
  } catch {
    return false;
  }
}

/** At any depth, since a destination receives one inside an event. */
function checkpointsIn(json: string): Checkpoint[] {
  const found: Checkpoint[] = [];
  try {
    JSON.parse(json.slice(json.indexOf('{')), (_, value: Checkpoint | null) => {
      if (value?.format === FORMAT) found.push(value);
      return value;
    });
    return found;
  } catch {
    return [];
  }
}

/** Reads a checkpoint's own file, a webhook's body, or the lines that syslog has kept. */
export function latestCheckpointIn(text: string): Checkpoint {
  const whole = checkpointsIn(text);
  const lines = text.split('\n').filter((line) => line.includes(FORMAT));
  const [latest] = (whole.length > 0 ? whole : lines.flatMap(checkpointsIn)).sort((a, b) => b.position - a.position);
  if (!latest) throw new Error('it holds no Gatehouse checkpoint');
  if (!isGenuine(latest)) throw new Error('its signature is wrong, so it has been altered');
  return latest;
}

/** The latest checkpoint lies beside the database, where emptying a table does not reach it. */
export function readHead(folder: string, publicKey: string): Checkpoint | undefined {
  const file = join(folder, HEAD_FILE);
  if (!existsSync(file)) return undefined;
  // A read can meet a write halfway.
  const read = (): Checkpoint | undefined => checkpointsIn(readFileSync(file, 'utf8')).find(isGenuine);
  const head = read() ?? read() ?? read();
  return head?.key === publicKey ? head : undefined;
}

/** A head that a power cut sets back is only behind the database, which is no fault. So only the first is flushed. */
export function writeHead(folder: string, head: Checkpoint, { flush = false } = {}): void {
  const file = openSync(join(folder, HEAD_FILE), constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    writeSync(file, `${JSON.stringify(head).padEnd(HEAD_BYTES - 1)}\n`, 0);
    if (flush) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
