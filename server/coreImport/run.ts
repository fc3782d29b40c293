import { DOMAINS } from '../domains';
import { messagesDomain } from '../domains/messages';
import { hasMail, logSettings, settingsOf } from '../domains/settings/values';
import type { Context, Services } from '../engine/requests/context';
import type { Domain } from '../engine/requests/route';
import { Background } from '../engine/work/background';
import { asSystem } from '../engine/work/system';
import { createServices } from '../installation';
import type { Storage } from '../storage/dataFolder';
import { compareAccess, type Comparison } from './comparison';
import { copyCoreData } from './copying';
import { Copier } from './copying/copier';
import { Ledger } from './copying/ledger';
import { Tally } from './copying/tally';
import type { CoreData } from './reading/coreData';

export interface Outcome {
  coreData: CoreData;
  isDryRun: boolean;
  hasMail: boolean;
  tally: Tally;
  comparison: Comparison;
}

interface Run {
  isDryRun: boolean;
  showProgress(this: void, line: string): void;
  /** Runs first, in the same transaction. */
  prepare?(this: void, context: Context): void;
}

/** What the models put off, such as the links of a very large node, the server does after its next start. */
class NoBackground extends Background {
  override run(): void {}
}

/** New users get no welcome, and nobody is alerted of each admin. The audit trail has all of them. */
function silenced(domain: Domain): Domain {
  const hears = { ...domain.hears, userCreatedWithoutPassword: undefined };
  return { ...domain, hears: domain === messagesDomain ? { ...hears, alertRaised: undefined } : hears };
}

class DryRunEnded extends Error {
  constructor(readonly outcome: Outcome) {
    super();
  }
}

function copyAndCompare(context: Context, coreData: CoreData, { isDryRun, showProgress, prepare }: Run): Outcome {
  prepare?.(context);
  if (settingsOf(context).SAMPLE_DATA) throw new Error('the data folder is the demo, whose passwords are no secret');
  const copier = new Copier(new Ledger(context, coreData.id), new Tally());
  const { tally } = copier;
  copyCoreData(context, coreData, copier, showProgress);
  const fates = [...tally.fates.values()].flatMap((ofKind) => [...ofKind.values()]);
  if (fates.includes('added') || fates.includes('updated'))
    logSettings(context, 'import-core', { core: { old: '', new: coreData.origin } });
  showProgress('Comparing access');
  const outcome = {
    coreData,
    isDryRun,
    hasMail: hasMail(context),
    tally,
    comparison: compareAccess(context, coreData, copier),
  };
  if (isDryRun) throw new DryRunEnded(outcome);
  return outcome;
}

/** One transaction, so a failure leaves nothing. A dry run does all the same, and is rolled back. */
export function runImport(storage: Storage, coreData: CoreData, run: Run): Outcome {
  const services: Services = {
    ...createServices(storage, { dialOnly: [] }),
    domains: DOMAINS.map(silenced),
    background: new NoBackground(),
  };
  try {
    return asSystem(services, (context) => copyAndCompare(context, coreData, run));
  } catch (error) {
    if (error instanceof DryRunEnded) return error.outcome;
    throw error;
  }
}
