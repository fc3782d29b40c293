import { certificates } from './certificates';
import { cleaning } from './cleaning';
import { guests } from './guests';
import { identities } from './identities';
import { logs } from './logs';
import { mail } from './mail';
import { passwords } from './passwords';
import { secrets } from './secrets';
import { tickets } from './tickets';
import { uploads } from './uploads';

export const facts = [
  logs,
  mail,
  passwords,
  identities,
  guests,
  secrets,
  tickets,
  cleaning,
  uploads,
  certificates,
].join('\n');
