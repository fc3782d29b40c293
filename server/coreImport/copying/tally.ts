export const KINDS = {
  organisations: 'Organisations',
  users: 'Users',
  loginRules: 'Login rules',
  groups: 'Groups',
  nodes: 'Nodes',
  platforms: 'Platforms',
  labels: 'Labels',
  domains: 'Domains',
  gateways: 'Gateways',
  assets: 'Assets',
  systemUsers: 'System users',
  accounts: "Accounts' own secrets",
  commandFilters: 'Command filters',
  commandRules: 'Command rules',
  assetLoginRules: 'Asset login rules',
  assetPermissions: 'Grants',
} as const;

export type Kind = keyof typeof KINDS;

/** A record may be written in several steps. The earliest of these that it meets with is what it counts as. */
export const FATES = ['added', 'updated', 'left out', 'unchanged'] as const;

export type Fate = (typeof FATES)[number];

/** A record of the core, and what the report calls it. */
export interface Subject {
  kind: Kind;
  id: string;
  name: string;
}

/** What became of each record, and all that the report has to say beside that. */
export class Tally {
  readonly fates = new Map<Kind, Map<string, Fate>>();
  /** By heading and then by text, the names that it is said of. */
  readonly notes = new Map<string, Map<string, Set<string>>>();

  count({ kind, id }: Subject, fate: Fate): void {
    const fates = this.fates.get(kind) ?? new Map<string, Fate>();
    const earlier = fates.get(id) ?? 'unchanged';
    fates.set(id, FATES.indexOf(fate) < FATES.indexOf(earlier) ? fate : earlier);
    this.fates.set(kind, fates);
  }

  note({ kind, name }: Omit<Subject, 'id'>, text: string): void {
    this.noteUnder(KINDS[kind], text, name);
  }

  noteUnder(heading: string, text: string, name?: string): void {
    const texts = this.notes.get(heading) ?? new Map<string, Set<string>>();
    const names = texts.get(text) ?? new Set<string>();
    if (name !== undefined) names.add(name);
    this.notes.set(heading, texts.set(text, names));
  }

  leaveOut(subject: Subject, reason: string): void {
    this.count(subject, 'left out');
    this.note(subject, `Left out. ${reason}`);
  }
}
