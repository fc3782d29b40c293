import { type JsonObject, type Row, valueText } from '../api/json';
import { addHostOperations } from './addHost';
import { applicationOperations, applicationResources } from './applications';
import { assetOperations, assetResources } from './assets';
import { auditPackOperations } from './auditPack';
import { auditResources } from './audits';
import { campaignOperations, campaignResources } from './campaigns';
import { cloudOperations, cloudResources } from './cloud';
import type { OperationDeclaration, ResourceDeclaration, Typed } from './declaration';
import { destinationOperations, destinationResources } from './destinations';
import { emergencyOperations, emergencyResources } from './emergency';
import { explorerOperations } from './explorer';
import { groupMappingOperations, groupMappingResources } from './groupMappings';
import { identityOperations, identityResources } from './identity';
import { jobOperations, jobResources } from './jobs';
import { leavingOperations } from './leaving';
import { messageOperations, messageResources } from './messages';
import { outputOperations, outputResources } from './output';
import { permissionOperations, permissionResources } from './permissions';
import { reviewOperations, reviewResources } from './review';
import { secretOperations, secretResources } from './secrets';
import { sessionOperations, sessionResources } from './sessions';
import { settingsOperations, settingsResources } from './settings';
import { sshOperations } from './ssh';
import { ticketOperations, ticketResources } from './tickets';
import { trailOperations } from './trail';
import { transferOperations, transferResources } from './transfer';
import { upkeepOperations, upkeepResources } from './upkeep';

const resources = {
  ...identityResources,
  ...assetResources,
  ...applicationResources,
  ...permissionResources,
  ...auditResources,
  ...settingsResources,
  ...reviewResources,
  ...campaignResources,
  ...secretResources,
  ...transferResources,
  ...upkeepResources,
  ...cloudResources,
  ...jobResources,
  ...sessionResources,
  ...outputResources,
  ...messageResources,
  ...destinationResources,
  ...emergencyResources,
  ...groupMappingResources,
  ...ticketResources,
};
const operations = {
  ...identityOperations,
  ...assetOperations,
  ...addHostOperations,
  ...applicationOperations,
  ...permissionOperations,
  ...settingsOperations,
  ...reviewOperations,
  ...campaignOperations,
  ...secretOperations,
  ...transferOperations,
  ...upkeepOperations,
  ...auditPackOperations,
  ...cloudOperations,
  ...jobOperations,
  ...leavingOperations,
  ...sessionOperations,
  ...sshOperations,
  ...outputOperations,
  ...messageOperations,
  ...destinationOperations,
  ...emergencyOperations,
  ...groupMappingOperations,
  ...ticketOperations,
  ...explorerOperations,
  ...trailOperations,
};

export type ResourceName = keyof typeof resources;
export type OperationName = keyof typeof operations;

type Rows = { [Name in ResourceName]: NonNullable<(typeof resources)[Name]['row']['type']> };

type WriteOnlyFields = {
  [Name in ResourceName]: (typeof resources)[Name] extends { writeOnly: Typed<infer Fields> } ? Fields : unknown;
};

type Answers = {
  [Name in OperationName]: (typeof operations)[Name] extends { answer: Typed<infer Answer> } ? Answer : JsonObject;
};

/** A resource's row. Code that serves every resource alike gets loose JSON. */
export type RowOf<Name extends ResourceName> = ResourceName extends Name ? Row : Rows[Name];

export type WriteOnlyOf<Name extends ResourceName> = WriteOnlyFields[Name];

/** The fields that a form can hold. */
export type WritableOf<Name extends ResourceName> = ResourceName extends Name
  ? Row
  : Rows[Name] & Partial<WriteOnlyFields[Name]>;

export type AnswerOf<Name extends OperationName> = Answers[Name];

/** The operations that give such an answer. */
export type Answering<Answer> = { [Name in OperationName]: Answers[Name] extends Answer ? Name : never }[OperationName];

type Declarations = { [Name in ResourceName]: ResourceDeclaration<ResourceName, keyof Rows[Name] & string> };

/** Collections that speak the list dialect. */
export const RESOURCES: Record<ResourceName, ResourceDeclaration<ResourceName>> = resources satisfies Declarations;

/** Every other call. */
export const OPERATIONS: Record<OperationName, OperationDeclaration<ResourceName>> = operations;

export const RESOURCE_NAMES = Object.keys(resources) as ResourceName[];

export function isResourceName(name: string): name is ResourceName {
  return Object.hasOwn(resources, name);
}

export function recordPath(resource: ResourceName): string {
  return `${RESOURCES[resource].path}:id/`;
}

export function keyOf(resource: ResourceName, row: Row): string {
  return valueText(row[RESOURCES[resource].key ?? 'id']);
}

export function nameOf(resource: ResourceName, row: Row): string {
  return valueText(row[RESOURCES[resource].nameField ?? 'name']) || keyOf(resource, row);
}

/** For a confirmation or a choice, where two records must not look alike. */
export function fullNameOf(resource: ResourceName, row: Row): string {
  const name = nameOf(resource, row);
  const qualifier = valueText(row[RESOURCES[resource].qualifierField ?? '']);
  return qualifier && qualifier !== name ? `${name} · ${qualifier}` : name;
}

/** Stands in for a record of which only the id and the name are known. */
export function namedRow(resource: ResourceName, id: string, name: string): Row {
  return { [RESOURCES[resource].key ?? 'id']: id, [RESOURCES[resource].nameField ?? 'name']: name };
}
