import { createHmac } from 'node:crypto';
import type { JsonObject } from '@contract/api/json';
import type { Context } from '../../engine/requests/context';

export interface Entry {
  local_id: string;
  given: JsonObject;
  stored: JsonObject;
}

/** What earlier runs brought from one core, by kind and by the core's id. */
export class Ledger {
  private readonly kinds = new Map<string, Map<string, Entry & { id: string }>>();
  private readonly key: Buffer;

  constructor(
    private readonly context: Context,
    private readonly core: string,
  ) {
    this.key = context.services.vault.derive('core import');
    for (const row of context.records('importedRecords').all({ core })) this.ofKind(row.kind).set(row.core_id, row);
  }

  get(kind: string, coreId: string): Entry | undefined {
    return this.ofKind(kind).get(coreId);
  }

  localId(kind: string, coreId: string): string | undefined {
    return this.get(kind, coreId)?.local_id;
  }

  coreIds(kind: string): string[] {
    return [...this.ofKind(kind).keys()];
  }

  put(kind: string, coreId: string, { local_id = '', given = {}, stored = {} }: Partial<Entry>): void {
    const records = this.context.records('importedRecords');
    const entry = { local_id, given, stored };
    const known = this.ofKind(kind).get(coreId);
    if (known) records.set(known, entry);
    const { id } = known ?? records.insert({ core: this.core, kind, core_id: coreId, ...entry });
    this.ofKind(kind).set(coreId, { id, ...entry });
  }

  /** Tells whether a secret has changed, and nothing else about it. */
  digest(secret: string | null | undefined): string {
    return secret ? createHmac('sha256', this.key).update(secret).digest('base64') : '';
  }

  private ofKind(kind: string): Map<string, Entry & { id: string }> {
    const entries = this.kinds.get(kind) ?? new Map<string, Entry & { id: string }>();
    this.kinds.set(kind, entries);
    return entries;
  }
}
