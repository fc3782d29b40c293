import { isUuid, type Row, valueText } from '@contract/api/json';
import { splitList } from './lists';
import { ambiguity, foldCell, type NameIndex } from './names';
import { findPairs, type Pair, parsePair } from './pairs';
import { CellProblem } from './problems';
import type { Relation } from './sheets';

/** The records that a cell names. */
export interface Members {
  /** As the wire has them: ids, as a rule. */
  values: string[];
  /** Node paths that do not exist yet. */
  newPaths: string[];
  /** Labels that do not exist yet. */
  newPairs: Pair[];
}

export interface RelationCells {
  /** The relation's own column, which a core fills with ids. */
  own: string;
  /** The column of names that a core writes beside it. */
  names: string;
}

/** Each text that a cell may have to be looked up by. */
export function namesIn(text: string, { isMany }: Relation): string[] {
  return text ? (isMany ? splitList(text) : [text]) : [];
}

function fullPath(text: string, index: NameIndex): string {
  const [anyNode] = index.rows.values();
  const root = valueText(anyNode?.full_value).split('/')[1] ?? '';
  const names = text
    .split('/')
    .map((name) => name.trim())
    .filter(Boolean);
  return ['', root, ...names.slice(foldCell(names[0] ?? '') === foldCell(root) ? 1 : 0)].join('/');
}

function itemsOf(text: string, relation: Relation, index: NameIndex): string[] {
  const isKnown = (item: string): boolean => index.find(item).length > 0;
  const items = namesIn(text, relation);
  if (items.every(isKnown)) return items;
  if (isKnown(text)) return [text];
  // A core joins a user's groups with spaces.
  const words = text.split(' ');
  return relation.isMany && !relation.createsPaths && words.every(isKnown) ? words : items;
}

function resolve(text: string, relation: Relation, index: NameIndex, held: readonly string[]): Members {
  const values = new Set<string>();
  const newPaths = new Set<string>();
  const pairs: Pair[] = [];
  const valueOf = (row: Row): string => valueText(row[relation.by ?? 'id']);
  const present = new Set(held);
  for (const item of itemsOf(text, relation, index)) {
    const named = index.find(item);
    const otherName = (): string | undefined =>
      relation.isByPath && !isUuid(item) ? fullPath(item, index) : relation.standsFor?.(item);
    const matches = named.length > 0 ? named : index.find(otherName() ?? item);
    const pair = relation.isPairs && parsePair(item);
    // Keeping the member that the record has already is no choice between the two.
    const kept = matches.filter((row) => present.has(valueOf(row)));
    const [found, second] = kept.length === 1 ? kept : matches;
    if (second) throw ambiguity(index.resource, item, matches);
    if (found) values.add(valueOf(found));
    else if (present.has(item)) values.add(item);
    else if (relation.createsPaths && !isUuid(item)) newPaths.add(fullPath(item, index));
    else if (pair) pairs.push(pair);
    else throw new CellProblem('notFound', { value: item });
  }
  const { ids, missing } = findPairs(pairs, index, held);
  return { values: [...new Set([...values, ...ids])], newPaths: [...newPaths], newPairs: missing };
}

function attempt(work: () => Members): Members | CellProblem {
  try {
    return work();
  } catch (error) {
    if (error instanceof CellProblem) return error;
    throw error;
  }
}

function amountsTo({ values, newPaths, newPairs }: Members, others: readonly string[]): boolean {
  const wanted = new Set(others);
  return (
    newPaths.length + newPairs.length === 0 &&
    values.length === wanted.size &&
    values.every((value) => wanted.has(value))
  );
}

/** `held` is what the record has now, where the row changes one. */
export function readRelation(
  { own, names }: RelationCells,
  relation: Relation,
  index: NameIndex,
  held: readonly string[] = [],
): Members {
  if (!own || !names) return resolve(own || names, relation, index, held);
  const byOwn = attempt(() => resolve(own, relation, index, held));
  // Ids from another server mean nothing here.
  if (byOwn instanceof CellProblem) {
    if (namesIn(own, relation).every(isUuid)) return resolve(names, relation, index, held);
    throw byOwn;
  }
  const byNames = attempt(() => resolve(names, relation, index, byOwn.values));
  if (byNames instanceof CellProblem) {
    const isNamed = (id: string): boolean => names.includes(valueText(index.rows.get(id)?.name ?? index.nameOf(id)));
    const isOnlySpaced = !names.startsWith('[') && splitList(names).length === 1;
    if (byOwn.values.every(isNamed) && (byNames.kind === 'ambiguous' || isOnlySpaced)) return byOwn;
    throw byNames;
  }
  // Where one column still says what the record has, the other is the one that was edited.
  if (amountsTo(byNames, byOwn.values) || (held.length > 0 && amountsTo(byNames, held))) return byOwn;
  if (amountsTo(byOwn, held)) return byNames;
  throw new CellProblem('disagree');
}
