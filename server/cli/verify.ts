import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODELS } from '../domains';
import { type Checkpoint, latestCheckpointIn } from '../domains/trail/checkpoints';
import { fingerprintOf } from '../domains/trail/signing';
import { factsOf } from '../domains/trail/verifying/evidence';
import type { Report } from '../domains/trail/verifying/faults';
import { verifyTrail } from '../domains/trail/verifying/verifier';
import { faultText, timeText } from '../domains/trail/verifying/wording';
import { translator } from '../engine/requests/texts';
import { causeOf, StartupError } from '../startupError';
import { Database } from '../storage/database';
import { DATABASE_FILE, HEAD_FILE, vaultOf } from '../storage/dataFolder';
import { isFromBeforeTrail } from '../storage/keyCheck';
import { refuseNewerFormat } from '../storage/migrate';
import { givenKey } from './options';

export interface Verdict {
  text: string;
  /** Undefined for data that an earlier release wrote, which has no trail. */
  isIntact: boolean | undefined;
}

const t = translator('en');
const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

function readCheckpoint(file: string): Checkpoint {
  try {
    return latestCheckpointIn(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new StartupError(`Cannot use the checkpoint ${file}: ${causeOf(error)}`);
  }
}

/** With no server on it, it is opened as immutable, which leaves no file behind and works on a read-only disk. */
function openForReading(folder: string): Database {
  const file = join(folder, DATABASE_FILE);
  return new Database(existsSync(`${file}-wal`) ? file : `file:${encodeURIComponent(file)}?immutable=1`, {
    readonly: true,
  });
}

function reportLines(report: Report, checkpoint: Checkpoint | undefined): string[] {
  const { rows, recordings, upgraded, cleaned, faultCount, faults } = report;
  const extent = `${counted(rows, 'row')} and ${counted(recordings, 'recording')}`;
  const unnamed = faultCount - faults.length;
  return [
    faultCount === 0
      ? `The audit trail is intact: ${extent}.`
      : `The audit trail FAILS verification: ${counted(faultCount, 'fault')} among ${extent}.`,
    ...faults.map((fault) => `  ${faultText(fault, t)}`),
    unnamed > 0 && `  And ${unnamed.toLocaleString('en')} more like these.`,
    upgraded.rows > 0 &&
      `${counted(upgraded.rows, 'row')} sealed at the upgrade, ${timeText(upgraded.time)}. Changes before then cannot be told.`,
    checkpoint && faultCount === 0 && `It holds to the checkpoint of ${timeText(checkpoint.time)}.`,
    ...cleaned
      .filter(({ kind }) => kind !== 'checkpoints')
      .map(({ kind, upTo }) => `Cleaned: ${t(`trail.kind.${kind}`)}, up to ${timeText(upTo)}.`),
  ].filter((line) => typeof line === 'string');
}

export function verifyFolder(folder: string, checkpointFile?: string): Verdict {
  const checkpoint = checkpointFile === undefined ? undefined : readCheckpoint(checkpointFile);
  let database: Database | undefined;
  try {
    const vault = vaultOf(folder, givenKey());
    database = openForReading(folder);
    refuseNewerFormat(database);
    if (isFromBeforeTrail(database, vault) && !existsSync(join(folder, HEAD_FILE)) && !checkpoint) {
      const text = 'There is no audit trail to verify: an earlier release wrote this data. The next start seals it.';
      return { text, isIntact: undefined };
    }
    const facts = factsOf({ folder, models: MODELS, vault });
    const report = verifyTrail(database, facts, { checkpoint });
    const lines = [...reportLines(report, checkpoint), `Signing key: ${fingerprintOf(facts.publicKey)}`];
    return { text: lines.join('\n'), isIntact: report.faultCount === 0 };
  } catch (error) {
    throw new StartupError(`Cannot verify ${folder}: ${causeOf(error)}`);
  } finally {
    database?.close();
  }
}
