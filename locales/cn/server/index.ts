import addHost from './addHost.json';
import alerts from './alerts.json';
import campaigns from './campaigns.json';
import channels from './channels.json';
import cloud from './cloud.json';
import common from './common.json';
import emergency from './emergency.json';
import jobs from './jobs.json';
import leaving from './leaving.json';
import listener from './listener.json';
import sessions from './sessions.json';
import settings from './settings.json';
import tickets from './tickets.json';
import trail from './trail.json';
import transfer from './transfer.json';
import auditPack from './auditPack.json';
import upkeep from './upkeep.json';

export default [
  common,
  addHost,
  campaigns,
  channels,
  alerts,
  cloud,
  emergency,
  jobs,
  leaving,
  listener,
  sessions,
  settings,
  tickets,
  trail,
  transfer,
  auditPack,
  upkeep,
];
