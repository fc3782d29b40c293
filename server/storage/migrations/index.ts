import { initial } from './0001-initial';
import { operations } from './0002-operations';
import { facts } from './0003-facts';
import { trail } from './0004-trail';

/** In order. A released migration never changes; `npm run migration` adds a draft of the next one. */
// prettier-ignore
export const MIGRATIONS: readonly string[] = [
  initial,
  operations,
  facts,
  trail,
];
