import type { Context } from '../../engine/requests/context';
import type { Archive } from './archive';
import type { Findings } from './findings';
import type { Order } from './order';

/** What the parts of a pack are written from, and to. */
export interface PackJob {
  /** It sees the data as of the moment at which the trail was checked. */
  context: Context;
  order: Order;
  findings: Findings;
  archive: Archive;
  /** Notes that some rows' worth of work is done, and lets others have their turn. It throws once the pack is stopped. */
  advance(rows: number): Promise<void>;
}
