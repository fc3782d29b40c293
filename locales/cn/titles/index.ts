import campaigns from './campaigns.json';
import cloud from './cloud.json';
import common from './common.json';
import emergency from './emergency.json';
import jobs from './jobs.json';
import sessions from './sessions.json';
import settings from './settings.json';
import tickets from './tickets.json';

export default { ...campaigns, ...cloud, ...common, ...emergency, ...jobs, ...sessions, ...settings, ...tickets };
