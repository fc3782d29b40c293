import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';

/** What a host's text and file names are written in. */
export const charsetOf = (asset: Stored<'assets'>, context: Context): Stored<'platforms'>['charset'] =>
  context.lookup('platforms', asset.platform)?.charset ?? 'utf8';
