import { coversPeriod, type Usage } from '@contract/access/findings';
import type { PathState } from '@contract/access/paths';
import type { AccessSnapshot } from '@contract/access/snapshot';
import type { Write } from '@kit/consequences/writes';
import type { Form, Head, Seal } from '@spreadsheets/evidence/head';
import { type ScopeIds, scopeIn } from '@spreadsheets/evidence/scope';
import { EvidenceWriter } from '@spreadsheets/evidence/write';
import type { Size } from '@spreadsheets/evidence/writeRows';
import { listPaths, type PathRow } from '../access/pathRows';
import { type AccessSummary, summariseAccess } from '../access/summary';
import { Comparison, type Outcome, type ReadingStep, type Side } from '../evidence/comparison';
import type { Difference } from '../evidence/file/differences';
import { type FindingRows, listFindings } from '../findings/findingRows';
import { type EffectRow, type MoveRow, Preview } from '../impact/preview';
import type { Listing, ListPage, ListQuery } from './listing';

/** The lists that a task leaves behind, with what their rows are. */
export interface Rows extends FindingRows {
  paths: PathRow;
  effects: EffectRow;
  moves: MoveRow;
  differences: Difference;
}

const parse = async <Content>(file: Blob): Promise<Content> => JSON.parse(await file.text()) as Content;

/**
 * What the review's worker does. A snapshot comes as the unparsed file that the page was sent, and only what a screen
 * shows goes back.
 */
export class Tasks {
  private lists: { [Name in keyof Rows]?: Listing<Rows[Name]> } = {};
  private preview?: Preview;
  private writer?: EvidenceWriter;
  private parts?: Generator<Uint8Array, Seal>;
  private readonly comparison = new Comparison();

  page(list: keyof Rows, query: ListQuery): ListPage<unknown> {
    return this.lists[list]?.page(query) ?? { count: 0, results: [] };
  }

  async findPaths(snapshot: Blob): Promise<Map<PathState, number>> {
    const { listing, counts } = listPaths(await parse(snapshot));
    this.lists = { paths: listing };
    return counts;
  }

  async summariseAccess(snapshot: Blob, viewerId: string, most: number): Promise<AccessSummary> {
    return summariseAccess(await parse(snapshot), viewerId, most);
  }

  /** The count of the unused is absent while use is not known for the whole period. */
  async findFindings(snapshot: Blob, usage: Blob): Promise<Partial<Record<keyof FindingRows, number>>> {
    const whole = await parse<AccessSnapshot>(snapshot);
    const uses = await parse<Usage>(usage);
    this.lists = listFindings(whole, uses);
    const countOf = (list: keyof FindingRows): number => this.page(list, { offset: 0, limit: 0 }).count;
    return {
      endingSoon: countOf('endingSoon'),
      endless: countOf('endless'),
      pointless: countOf('pointless'),
      unused: coversPeriod(uses, whole.time) ? countOf('unused') : undefined,
    };
  }

  /** As much of a snapshot as its first person is judged by, at the sign-in and on its first target. */
  async cutToPair(snapshot: Blob): Promise<AccessSnapshot> {
    const whole = await parse<AccessSnapshot>(snapshot);
    const people = whole.people.slice(0, 1);
    const targets = whole.targets.slice(0, 1);
    const grants = whole.grants.map((grant) => ({
      ...grant,
      users: grant.users.filter((id) => id === people[0]?.id),
      targets: grant.targets.filter((id) => id === targets[0]?.id),
    }));
    return { ...whole, people, targets, grants, groups: [], nodes: [] };
  }

  /** Resolves with whether somebody loses something. */
  async previewWrites(snapshot: Blob, planned: Blob): Promise<boolean> {
    const { writes } = await parse<{ writes: Write[] }>(planned);
    this.preview = new Preview(await parse(snapshot), writes);
    this.lists = { effects: this.preview.effects, moves: this.preview.moves };
    return this.preview.hasLoss;
  }

  previewedNames(list: number, offset: number, limit: number): string[] {
    return this.preview?.names(list, offset, limit) ?? [];
  }

  /** Resolves with the size of each form, or undefined when the organisation lacks something that `ids` names. */
  async planEvidence(
    snapshot: Blob,
    about: Pick<Head, 'organisation' | 'zone'>,
    ids: ScopeIds,
  ): Promise<Record<Form, Size> | undefined> {
    const whole = await parse<AccessSnapshot>(snapshot);
    const scope = scopeIn(whole, ids);
    this.writer = scope && new EvidenceWriter(whole, { ...about, scope });
    return this.writer && { compact: this.writer.sizeOf('compact'), rows: this.writer.sizeOf('rows') };
  }

  /** The next part of the planned file, and after the last one its seal. */
  writeEvidence(form: Form): IteratorResult<Uint8Array, Seal> {
    if (!this.writer) throw new Error('No evidence has been planned');
    this.parts ??= this.writer.parts(form);
    return this.parts.next();
  }

  openEvidence(side: Side, file?: Blob): void {
    this.lists = {};
    this.comparison.open(side, file);
  }

  readEvidence(side: Side): Promise<ReadingStep> {
    return this.comparison.readOn(side);
  }

  compareEvidence(): Outcome | undefined {
    const found = this.comparison.compare();
    this.lists = { differences: found?.differences };
    return found && { counts: found.differences.counts, scope: found.scope };
  }
}
