import { sshSignIn } from './sshSignIn';
import { coreImport } from './coreImport';
import { output } from './output';
import { asking } from './asking';
import { owners } from './owners';
import { campaigns } from './campaigns';
import { leaving } from './leaving';
import { door } from './door';
import { emergency } from './emergency';
import { groupMappings } from './groupMappings';
import { forwarding } from './forwarding';
import { alerts } from './alerts';
import { upkeep } from './upkeep';
import { destinations } from './destinations';

import { chain } from './chain';

// prettier-ignore
export const trail = [
  chain,
  alerts,
  destinations,
  door,
  owners,
  asking,
  campaigns,
  forwarding,
  leaving,
  emergency,
  groupMappings,
  sshSignIn,
  upkeep,
  output,
  coreImport,
].join('\n');
