import { sshSignIn } from './sshSignIn';
import { door } from './door';
import { forwarding } from './forwarding';
import { alerts } from './alerts';
import { upkeep } from './upkeep';

import { chain } from './chain';

// prettier-ignore
export const trail = [
  chain,
  alerts,
  door,
  forwarding,
  sshSignIn,
  upkeep,
].join('\n');
