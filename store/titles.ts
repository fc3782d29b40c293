import type { OperationName, ResourceName } from '@contract/endpoints';
import { campaignResources } from '@contract/endpoints/campaigns';
import { cloudResources } from '@contract/endpoints/cloud';
import { jobResources } from '@contract/endpoints/jobs';
import { messageResources } from '@contract/endpoints/messages';
import { outputResources } from '@contract/endpoints/output';
import { secretResources } from '@contract/endpoints/secrets';
import { sessionResources } from '@contract/endpoints/sessions';
import { settingsOperations, settingsResources } from '@contract/endpoints/settings';
import { ticketResources } from '@contract/endpoints/tickets';
import type { Language } from '@contract/text/language';
import type { FieldMap, FieldMetadata, Metadata } from '@contract/api/metadata';
import { titleKeys } from '@contract/text/titles';
import { fieldTitles } from '@locales/resourceNames';

/** What has fields. */
export type Subject = ResourceName | OperationName;

export interface Titles {
  owner: string;
  texts: Readonly<Record<string, string>>;
}

/** The files of `titles/` besides `common`, and whose fields each one words. */
const AREAS = {
  campaigns: campaignResources,
  cloud: cloudResources,
  emergency: { emergencyReviews: true },
  jobs: { ...jobResources, ...secretResources },
  sessions: { ...sessionResources, ...outputResources, emergencySessions: true },
  settings: { ...settingsResources, ...settingsOperations },
  tickets: { ...ticketResources, ...messageResources },
};

/** A title that holds for one kind of record has that kind in its key. It is the subject's name, but for these. */
const OWNERS: Partial<Record<Subject, string>> = {
  appPlanExecutions: 'planExecutions',
  appPlanSubtasks: 'planSubtasks',
  assetPlanExecutions: 'planExecutions',
  assetPlanSubtasks: 'planSubtasks',
  assetUsers: 'users',
  batchCommands: 'batchCommandLogs',
  campaignItems: 'reviewItems',
  campaignReviewers: 'users',
  directoryUsers: 'users',
  emergencyReviews: 'emergencyAccesses',
  emergencySessions: 'sessions',
  jobs: 'queuedJobs',
  output: 'outputBlocks',
  profileMetadata: 'users',
  retiredAccounts: 'machineAccounts',
  reviewQueue: 'reviewItems',
  reviewUsers: 'users',
  syncHistory: 'syncRuns',
  syncInstances: 'cloudInstances',
  systemUserAssets: 'accounts',
};

async function readFile(language: Language, name: string): Promise<Titles['texts']> {
  return ((await import(`../locales/${language}/titles/${name}.json`)) as { default: Titles['texts'] }).default;
}

/** Where a file cannot be fetched, the server's labels stand in for it. */
export async function loadTitles(subject: Subject, language: Language): Promise<Titles> {
  const areas = Object.entries(AREAS).flatMap(([area, subjects]) => (subject in subjects ? area : []));
  const files = await Promise.all(['common', ...areas].map((name) => readFile(language, name).catch(() => ({}))));
  return {
    owner: OWNERS[subject] ?? subject,
    texts: Object.fromEntries([...files, fieldTitles(language)].flatMap((file) => Object.entries<string>(file))),
  };
}

/** A nested field goes by its own name, the last part of its path. */
export function titleIn({ owner, texts }: Titles, path: string): string | undefined {
  const key = titleKeys(path.split('.').at(-1) ?? path, owner).find((each) => Object.hasOwn(texts, each));
  return key && texts[key];
}

function retitleField(name: string, field: FieldMetadata, titles: Titles): FieldMetadata {
  const { label, child, children } = field;
  return {
    ...field,
    label: titleIn(titles, name) ?? label,
    serverLabel: label,
    child: child && retitleField(name, child, titles),
    children: children && retitleFields(children, titles),
  };
}

function retitleFields(fields: FieldMap, titles: Titles): FieldMap {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, retitleField(name, field, titles)]));
}

/** A core's labels come in a mix of languages, or are made from the field's name, and two may be alike. */
export function retitle({ actions }: Partial<Metadata>, titles: Titles): Metadata {
  // A core leaves `actions` out where the caller may use no verb.
  const verbs = Object.entries(actions ?? {});
  return { actions: Object.fromEntries(verbs.map(([verb, fields]) => [verb, retitleFields(fields, titles)])) };
}
