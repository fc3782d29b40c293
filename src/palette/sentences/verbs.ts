import type { Row } from '@contract/api/json';
import { type ResourceName, RESOURCES } from '@contract/endpoints';
import { LANGUAGES } from '@contract/text/language';
import type { Action } from '@kit/actions/action';
import { takesRecord } from '@kit/commands/asking';
import type { Command, Scope } from '@kit/commands/commandRegistry';
import type { Question } from '@kit/commands/question';
import { allows } from '@kit/registry/access';
import type { MessageKey } from '@kit/text/useText';
import type { Tools } from '@kit/ui/useTools';
import resources from '@locales/resources.json';
import { otherNamesFor } from '../otherNames';
import type { Vocabulary } from '../ranking';
import { wordKey } from './atoms';
import type { Slot, Verb } from './grammar';

export interface AskingSlot extends Slot {
  question: Question;
  role: MessageKey | undefined;
}

/** A verb with what it takes to show it and carry it out. It has a `command`, or an `action` that makes one. */
export interface Deed extends Verb, Pick<Command, 'title' | 'icon'> {
  slots: readonly AskingSlot[];
  command?: Command;
  /** Names the ticked or shown rows that the command works on. */
  rows?: string;
  action?: { action: Action; resource: ResourceName };
}

/** All that the viewer can ask for from any page. */
export interface Repertoire {
  actions: { action: Action; resource: ResourceName; findBy: string }[];
  commands: Command[];
}

export async function loadCommands(tools: Tools): Promise<Command[]> {
  const loaded = await Promise.all(tools.catalogue.commands.map(({ load }) => load()));
  return loaded.flatMap((module) => module.default(tools));
}

/** It goes by the catalogue, so it holds nothing that the role lacks. */
export async function loadRepertoire(tools: Tools): Promise<Repertoire> {
  const { catalogue, viewer, loadTexts } = tools;
  const ofPages = catalogue.pages.map(async ({ resource, findBy, loadRecordParts }) => {
    if (!resource || !findBy || !loadRecordParts || RESOURCES[resource].path.includes(':')) return [];
    const [parts, ...added] = await Promise.all([
      loadRecordParts(),
      ...catalogue.actionsOf(resource).map(({ load }) => load()),
    ]);
    return [...(parts.actions ?? []), ...added.flatMap((module) => module.default)]
      .filter(({ target, access }) => target !== 'none' && allows(access, viewer))
      .map((action) => ({ action, resource, findBy }));
  });
  const [actions, commands] = await Promise.all([Promise.all(ofPages), loadCommands(tools), loadTexts('palette')]);
  return { actions: actions.flat(), commands };
}

const nounOf = (resource: string | undefined): MessageKey | undefined =>
  resource && resource in resources ? `navigation:${resource as keyof typeof resources}.noun` : undefined;

/** Sentences are made of the actions and commands that there are, and of their questions. */
export function deedsOf(
  { actions, commands }: Repertoire,
  scopes: readonly Scope[],
  { translationsOf, otherNamesOf }: Vocabulary,
  { t }: Pick<Tools, 't'>,
): Deed[] {
  const known = new Map<MessageKey, string[]>();
  const namesFor = (key: MessageKey): string[] => {
    const names = known.get(key) ?? [...LANGUAGES.map((language) => t(key, {}, language)), ...otherNamesFor(key)];
    known.set(key, names);
    return names;
  };
  const slotFor = (question: Question): AskingSlot => {
    const kind = question.picker?.source.resource;
    const role = question.role ?? nounOf(kind);
    const takes = takesRecord(question) ? 'record' : question.isPeriod ? 'period' : 'end';
    const markers = new Set(role && namesFor(role).map(wordKey));
    return { question, role, takes, kind, markers, followsFirst: question.followsFirst };
  };
  const ofAction = ({ action, resource, findBy }: Repertoire['actions'][number]): Deed => {
    const subject = slotFor({ title: 'palette.whichRecord', picker: { source: { resource } }, findBy });
    return {
      key: `${resource} ${action.id}`,
      id: action.id,
      title: t(action.title),
      icon: action.icon,
      names: namesFor(action.title),
      slots: [{ ...subject, isMany: action.target === 'many' }, ...(action.asks ?? []).map(slotFor)],
      reach: 'record',
      action: { action, resource },
    };
  };
  const ofCommand = (command: Command, scope?: Scope): Deed[] => {
    const { id, icon, asks, blocked } = command;
    if (!asks || blocked) return [];
    const { title } = command;
    const isOnRows = scope !== undefined && scope.rank !== 'global';
    const names = [title, ...(translationsOf?.(title) ?? []), ...(otherNamesOf?.(title) ?? [])];
    return [
      {
        key: `${scope?.rank} ${scope?.title} ${id}`,
        id,
        title: title.replace(/…$/, ''),
        icon,
        names: [...new Set([...names, ...(command.aliases?.() ?? [])])],
        slots: asks.questions.map(slotFor),
        reach: isOnRows ? 'rows' : scope && asks.pathFor ? 'page' : 'own',
        isImplied: !isOnRows && command.isProminent,
        command,
        rows: isOnRows ? scope.title : undefined,
      },
    ];
  };
  // Of those that do the same, the first is shown.
  return [
    ...commands.flatMap((command) => ofCommand(command)),
    ...actions.map(ofAction),
    ...scopes.flatMap((scope) => scope.commands.flatMap((command) => ofCommand(command, scope))),
  ];
}

export type BindRows = (action: NonNullable<Deed['action']>, rows: readonly Row[]) => Command | undefined;
