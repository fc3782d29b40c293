import { type Kind, KINDS } from './entries';
import type { Tip } from './seals';
import { isSignedBy, type SigningKey } from './signing';

const FORMAT = 'Gatehouse checkpoint 1';

/** How far the trail reaches. */
export type Reach = { position: number; tips: Partial<Record<Kind, Tip>> };

export type DatedReach = Reach & { time: number };

export type Checkpoint = DatedReach & { format: string; key: string; signature: string };

/** In an order of its own, so that a checkpoint may pass through tools that sort JSON's keys. */
function signedText({ position, time, tips }: DatedReach): string {
  const ends = KINDS.flatMap((kind) => (tips[kind] ? [[kind, tips[kind].id, tips[kind].dated, tips[kind].link]] : []));
  return JSON.stringify([FORMAT, position, time, ends]);
}

export function signCheckpoint({ position, time, tips }: DatedReach, key: SigningKey): Checkpoint {
  const signature = key.sign(signedText({ position, time, tips }));
  return { format: FORMAT, position, time, tips: { ...tips }, key: key.publicKey, signature };
}

function isGenuine(checkpoint: Checkpoint): boolean {
  try {
    return isSignedBy(checkpoint.key, signedText(checkpoint), checkpoint.signature);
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
