import type { Line } from './lines';
import { ALL_PARTS, isWhole, LIST_PARTS, type Scope, SCOPE_PARTS } from './scope';

// An evidence file is CSV in three parts: some lines about it, its rows or tables, and two closing lines. Its words stay
// English whatever the console speaks, so that any two files can be compared. docs/review.md describes it.

export const TITLE = 'Gatehouse access evidence';

export const FORMS = ['compact', 'rows'] as const;
export type Form = (typeof FORMS)[number];

export interface Head {
  organisation: { id: string; name: string };
  /** ISO 8601, with the zone's offset. */
  time: string;
  zone: string;
  form: Form;
  scope: Scope;
}

export interface Seal extends Head {
  /** For the compact form, the rows that it stands for. */
  rowCount: number;
  checksum: string;
}

export class NotEvidence extends Error {
  constructor(readonly fault: 'foreign' | 'altered') {
    super(fault);
  }
}

const SCOPE_LABELS = { node: 'Node', group: 'Group', user: 'User', users: 'Users', assets: 'Assets' };

/** By version. */
const LENGTHS = new Map([
  ['1', 4],
  ['2', 8],
  ['3', 10],
]);

/** Version 1 means the rows of a whole organisation, so a program that knows no other cannot take a part for the whole. */
export function headLines({ organisation, time, zone, form, scope }: Head): Line[] {
  const shared = [
    ['Organisation', organisation.name, organisation.id],
    ['Time', time],
    ['Zone', zone],
  ];
  if (form === 'rows' && isWhole(scope)) return [[TITLE, '1'], ...shared];
  const hasLists = LIST_PARTS.some((part) => scope[part]);
  const parts = (hasLists ? ALL_PARTS : SCOPE_PARTS).map((part) => [
    SCOPE_LABELS[part],
    scope[part]?.name ?? '',
    scope[part]?.id ?? '',
  ]);
  return [[TITLE, hasLists ? '3' : '2'], ...shared, ['Form', form], ...parts];
}

/** Undefined until the lines hold all of it. */
export function readHead(lines: readonly Line[]): Head | undefined {
  const length = LENGTHS.get(lines[0]?.[1] ?? '');
  if (!length) throw new NotEvidence('foreign');
  if (lines.length < length) return undefined;
  const valueOf = (label: string): { id: string; name: string } => {
    const [, name = '', id = ''] = lines.find(([first]) => first === label) ?? [];
    return { id, name };
  };
  const form = FORMS.find((each) => each === (valueOf('Form').name || 'rows'));
  if (!form) throw new NotEvidence('foreign');
  const scope: Scope = {};
  for (const part of ALL_PARTS) {
    if (valueOf(SCOPE_LABELS[part]).id) scope[part] = valueOf(SCOPE_LABELS[part]);
  }
  return { organisation: valueOf('Organisation'), time: valueOf('Time').name, zone: valueOf('Zone').name, form, scope };
}
