import type { Integrity, TrailState } from '../audits/trail';
import { typed } from './declaration';

const base = '/api/v1/gatehouse';

export const trailOperations = {
  trailState: { method: 'GET', path: `${base}/trail/`, answer: typed<TrailState>() },
  verifyTrail: { method: 'POST', path: `${base}/trail/verify/` },
  trailCheckpoint: { method: 'GET', path: `${base}/trail/checkpoint/` },
  recordingIntegrity: { method: 'GET', path: `${base}/terminal/sessions/:id/integrity/`, answer: typed<Integrity>() },
} as const;
