import type { Command, Scope } from '@kit/commands/commandRegistry';

export interface Group {
  title: string;
  commands: Command[];
}

/** 0 is no match. Every word of the query has to occur; closer and shorter matches rank higher. */
export function score(text: string, query: string): number {
  const [haystack, needle] = [text.toLowerCase(), query.trim().toLowerCase()];
  const words = needle.split(/\s+/);
  if (!words.every((word) => haystack.includes(word))) return 0;
  const startsWords = words.every((word) => haystack.split(/[\s:：]+/).some((part) => part.startsWith(word)));
  const closeness = haystack === needle ? 4 : haystack.startsWith(needle) ? 3 : startsWords ? 2 : 1;
  return closeness + 1 / (haystack.length + 1);
}

/** Without a query the innermost scope comes first. With one, the best match does, and the inner scope wins a tie. */
export function rank(scopes: readonly Scope[], query: string): Group[] {
  const scoreOf = ({ title, aliases = [], blocked }: Command): number => {
    const best = query.trim() ? Math.max(...[title, ...aliases].map((text) => score(text, query))) : 1;
    return blocked ? best / 10 : best;
  };
  return [...new Set(scopes.map(({ title }) => title))]
    .map((title) => {
      const commands = scopes
        .filter((scope) => scope.title === title)
        .flatMap((scope) => scope.commands.filter(({ keysOnly }) => !keysOnly));
      const scored = commands
        .map((command) => ({ command, score: scoreOf(command) }))
        .filter((each) => each.score > 0)
        .sort((left, right) => right.score - left.score);
      return { title, commands: scored.map(({ command }) => command), best: scored[0]?.score ?? 0 };
    })
    .filter(({ best }) => best > 0)
    .sort((left, right) => right.best - left.best)
    .map(({ title, commands }) => ({ title, commands }));
}
