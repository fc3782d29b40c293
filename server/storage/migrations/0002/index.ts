import settings from './settings';
import tickets from './tickets';
import sessions from './sessions';
import jobs from './jobs';
import transfer from './transfer';
import lead from './lead';
import scale from './scale';

export const operations = [settings, tickets, sessions, jobs, transfer, lead, scale].join('\n');
