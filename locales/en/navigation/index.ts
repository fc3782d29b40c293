import { navigationNames } from '../../resourceNames';
import cloud from './cloud.json';
import common from './common.json';
import jobs from './jobs.json';
import review from './review.json';
import sessions from './sessions.json';
import settings from './settings.json';
import tickets from './tickets.json';
import transfer from './transfer.json';

export default {
  ...navigationNames('en'),
  ...common,
  ...cloud,
  ...jobs,
  ...review,
  ...sessions,
  ...settings,
  ...tickets,
  ...transfer,
};
