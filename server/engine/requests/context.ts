import type { EventEmitter } from 'node:events';
import type { Readable } from 'node:stream';
import { ROOT_ORGANISATION_ID, type RoleName } from '@contract/identity/identity';
import type { Json } from '@contract/api/json';
import type { Language } from '@contract/text/language';
import type { BackupPlan } from '../../storage/backupPlan';
import type { Storage } from '../../storage/dataFolder';
import type { Readers } from '../../storage/readers';
import type { Background } from '../work/background';
import { notSignedIn } from './errors';
import type { Model } from '../models/model';
import { Repository } from '../records/repository';
import type { Domain } from './route';
import type { AnyRecord, Stored, TableName, Values } from '../models/tables';
import type { WriteOrder } from '../work/writes';
import { Memory, tablesOf } from './memory';
import { type Translate, translator } from './texts';

/** What lives as long as the server. Each thread has its own. */
export interface Services extends Storage {
  domains: readonly Domain[];
  models: ReadonlyMap<string, Model>;
  background: Background;
  readers: Readers;
  /** Absent in the writer thread itself. */
  askWriter?: (order: WriteOrder) => Promise<string>;
  /**
   * Tells open sockets and waiting work that something has been committed. Each domain names its own events. Those of
   * other threads reach the main one too, so their values are plain data.
   */
  events: EventEmitter;
  edition: 'enterprise' | 'community';
  /** The address patterns that outgoing connections are confined to. */
  dialOnly: readonly string[];
  /** Absent unless whoever starts the server has asked for scheduled backups. */
  backups?: BackupPlan;
  clock(): number;
}

export interface Request {
  method: string;
  /** The path with its query, as it was sent. */
  url: string;
  origin: string;
  parameters: Readonly<Record<string, string | undefined>>;
  query: Readonly<Record<string, string | undefined>>;
  headers: Readonly<Record<string, string | undefined>>;
  cookies: Readonly<Record<string, string | undefined>>;
  body: Json;
  /** The unread body of a route that `takesUpload`. */
  upload?: Readable;
  address: string;
  language: Language;
  zone: string;
  time: number;
}

export interface Caller {
  id: string;
  name: string;
  username: string;
  role: RoleName;
  /** Absent for a request signed with an access key. */
  signIn?: Stored<'signIns'>;
  rolesIn(organisationId: string): RoleName[];
}

export type AnyRepository = Repository<AnyRecord, Record<string, unknown>>;

interface Viewpoint {
  signedIn?: Caller;
  organisationId?: string;
  isScoped?: boolean;
}

/** One request's view of the data. Handlers reach rows through it alone, and so only within its scope. */
export class Context {
  readonly t: Translate;
  readonly signedIn: Caller | undefined;
  readonly organisationId: string;
  readonly isScoped: boolean;

  constructor(
    readonly services: Services,
    readonly request: Request,
    viewpoint: Viewpoint = {},
    private readonly memory = new Memory(),
  ) {
    this.t = translator(request.language);
    this.signedIn = viewpoint.signedIn;
    this.organisationId = viewpoint.organisationId ?? ROOT_ORGANISATION_ID;
    this.isScoped = viewpoint.isScoped ?? true;
  }

  get caller(): Caller {
    if (!this.signedIn) throw notSignedIn(this.t);
    return this.signedIn;
  }

  get isRoot(): boolean {
    return this.organisationId === ROOT_ORGANISATION_ID;
  }

  /** A part of the path. */
  parameter(name: string): string {
    return this.request.parameters[name] ?? '';
  }

  within(organisationId: string): Context {
    return new Context(this.services, this.request, { signedIn: this.signedIn, organisationId }, this.memory);
  }

  as(caller: Caller | undefined): Context {
    return new Context(
      this.services,
      this.request,
      { signedIn: caller, organisationId: this.organisationId },
      this.memory,
    );
  }

  speaking(language: Language): Context {
    return new Context(this.services, { ...this.request, language }, this);
  }

  /** Sees every row of every organisation. Whoever asks for it has to narrow the query themselves. */
  unscoped(): Context {
    return new Context(this.services, this.request, { signedIn: this.signedIn, isScoped: false }, this.memory);
  }

  /** Starts work in the background once the current transaction has committed, and never if it rolls back. */
  afterCommit(work: () => unknown): void {
    this.services.database.afterCommit(() => this.services.background.run(work));
  }

  /**
   * For background work and sockets: a new transaction at the present time, with the same caller and scope. Outside
   * the writer thread it can only read.
   */
  transaction<Result>(work: (context: Context) => Result): Result {
    const { services } = this;
    const later = new Context(services, { ...this.request, time: services.clock() }, this);
    return services.database.transaction(() => work(later));
  }

  modelOf(name: TableName): Model {
    const model = this.services.models.get(name);
    if (!model) throw new Error(`No domain lists the model ${name}`);
    return model;
  }

  records<Name extends TableName>(name: Name): Repository<Stored<Name>, Values<Name>> {
    return new Repository(this.modelOf(name), this);
  }

  recordsOf(model: Model): AnyRepository {
    return new Repository(model, this);
  }

  /** Follows a reference held by a record that the caller may already see. */
  lookup<Name extends TableName>(name: Name, id: string): Stored<Name> | undefined {
    return this.lookupIn(this.modelOf(name), id) as Stored<Name> | undefined;
  }

  lookupIn(model: Model, id: string): AnyRecord | undefined {
    return this.rememberAbout(model, `#${id}`, () => this.unscoped().recordsOf(model).find(id));
  }

  describe(name: TableName, id: string): string {
    const model = this.modelOf(name);
    // No description names members, so it outlasts the links that a bulk write adds to the record.
    const find = (): AnyRecord | undefined => this.unscoped().recordsOf(model).find(id);
    const record = this.rememberAbout(model, `described/${id}`, find, [model.tableName]);
    return record && model.describe ? model.describe(record, this) : '';
  }

  /** Spares `describe` the reading of a record that is at hand. */
  keepForDescribing<Name extends TableName>(name: Name, record: Stored<Name>): void {
    const model = this.modelOf(name);
    this.rememberAbout(model, `described/${record.id}`, () => record, [model.tableName]);
  }

  /** Keeps a result until the request's next write. */
  remember<Result>(key: string, compute: () => Result): Result {
    return this.memory.untilNextWrite(key, compute);
  }

  /** Keeps a result that depends on one model's records alone, until one of those is written. */
  rememberAbout<Result>(
    model: Model,
    key: string,
    compute: () => Result,
    tables: readonly string[] = tablesOf(model),
  ): Result {
    const name = `${model.name}/${key}`;
    // A condition of the model's own may look at any table.
    if (model.where) return this.remember(name, compute);
    return this.memory.whileUnchanged(name, this.services.database.versionOf(tables), compute);
  }

  forget(): void {
    this.memory.noteWrite();
  }
}
