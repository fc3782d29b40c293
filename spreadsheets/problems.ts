type Details = Readonly<Record<string, string | number>>;

export type SheetProblemKind =
  | 'type'
  | 'size'
  | 'empty'
  | 'noRows'
  | 'notText'
  | 'encoding'
  | 'unknownEncoding'
  | 'oldWorkbook'
  | 'damaged'
  | 'unpacked'
  | 'rows'
  | 'columns'
  | 'quote'
  | 'slow'
  | 'excelRows'
  | 'excelCell'
  | 'excelSize';

/** Only the console reads inventories, so only it words these. */
type InventoryProblemKind =
  | 'hostsType'
  | 'notInventory'
  | 'noSshHosts'
  | 'noAnsibleHosts'
  | 'sshLine'
  | 'iniLine'
  | 'yamlLine'
  | 'yamlGroup'
  | 'yamlAliases'
  | 'range'
  | 'hugeRange'
  | 'groupCycle'
  | 'groupPaths';

export type FileProblemKind = SheetProblemKind | InventoryProblemKind;

/** Why a whole file cannot be read or written. Each side words it for its own reader. */
export class FileProblem extends Error {
  constructor(
    readonly kind: FileProblemKind,
    readonly details: Details = {},
  ) {
    super(`${kind} ${JSON.stringify(details)}`);
  }
}

export type CellProblemKind =
  | 'required'
  | 'tooLong'
  | 'character'
  | 'encoding'
  | 'formulaError'
  | 'rounded'
  | 'email'
  | 'address'
  | 'port'
  | 'protocol'
  | 'number'
  | 'atLeast'
  | 'atMost'
  | 'boolean'
  | 'choice'
  | 'date'
  | 'dateOrder'
  | 'object'
  | 'notFound'
  | 'ambiguous'
  | 'disagree'
  | 'twoProtocols'
  | 'noCores'
  | 'unknownRoute'
  | 'twoRecords'
  | 'exists'
  | 'fixed';

/** Why one cell cannot be read. */
export class CellProblem extends Error {
  constructor(
    readonly kind: CellProblemKind,
    readonly details: Details = {},
  ) {
    super(kind);
  }
}
