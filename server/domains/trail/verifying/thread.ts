// A thread that verifies the trail once and ends. See verification.ts.
import { parentPort, workerData } from 'node:worker_threads';
import { Database } from '../../../storage/database';
import type { TrailFacts } from './evidence';
import { verifyTrail } from './verifier';

const { file, facts } = workerData as { file: string; facts: TrailFacts };
const database = new Database(file, { readonly: true });
const report = verifyTrail(database, facts);
database.close();
parentPort?.postMessage(report);
