import type { TrailProblem } from '@contract/audits/trail';
import type { Translate } from '../../engine/requests/texts';
import type { Fault } from '../trail/verifying/faults';
import { faultText } from '../trail/verifying/wording';
import type { Named } from './order';

/** The signed text begins with it, so nothing else that the key signs can pass for a manifest. */
export const FORMAT = 'Gatehouse audit pack 1';

export const MANIFEST_FILE = 'manifest.json';

/** The Ed25519 signature of the manifest's bytes, in base64url. */
export const SIGNATURE_FILE = 'manifest.sig';

export type PackedFile = { name: string; size: number; sha256: string };

/** A row or a recording of the pack that fails the trail. A recording has its session's id. */
export type NamedFault = Required<Pick<Fault, 'problem' | 'kind' | 'id'>>;

/** Faults that may bear on the period, but lie in no row of the pack. They may be another organisation's. */
export type CountedFault = { problem: TrailProblem; kind?: Fault['kind']; count: number };

/** Times are ISO 8601, in UTC. */
export type Manifest = {
  format: string;
  key: string;
  organisation: Named;
  from: string;
  to: string;
  people: Named[];
  hosts: Named[];
  with_recordings: boolean;
  created: string;
  created_by: string;
  faults: NamedFault[];
  other_faults: CountedFault[];
  files: PackedFile[];
};

const MOST_FAULT_LINES = 100;

type Faults = Pick<Manifest, 'faults' | 'other_faults'>;

export const isSound = ({ faults, other_faults }: Faults): boolean => faults.length + other_faults.length === 0;

export function faultLines({ faults, other_faults }: Faults, t: Translate): string[] {
  const unnamed = faults.length - MOST_FAULT_LINES;
  return [
    ...faults.slice(0, MOST_FAULT_LINES).map((fault) => faultText(fault, t)),
    ...(unnamed > 0 ? [t('pack.moreFaults', { number: unnamed, file: MANIFEST_FILE })] : []),
    ...other_faults.map(({ problem, kind, count }) =>
      t('pack.otherFaults', {
        what: t(`trail.kind.${kind ?? 'trail'}`),
        problem: t(`pack.verdict.${problem}`),
        number: count,
      }),
    ),
  ];
}
