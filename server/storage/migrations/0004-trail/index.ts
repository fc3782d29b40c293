import { door } from './door';
import { alerts } from './alerts';

import { chain } from './chain';

// prettier-ignore
export const trail = [
  chain,
  alerts,
  door,
].join('\n');
