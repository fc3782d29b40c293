import { logs } from './logs';
import { passwords } from './passwords';
import { secrets } from './secrets';
import { tickets } from './tickets';

export const facts = [logs, passwords, secrets, tickets].join('\n');
