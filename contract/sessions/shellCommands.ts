const KEYWORDS = /^(?:(?:if|then|elif|else|fi|while|until|do|done|time|[!{}])(?:\s+|$))+/;

/** A command that is being read. `$(…)`, backquotes and brackets each open one inside another. */
interface Level {
  text: string;
  quote: '' | "'" | "$'" | '"';
  closer: '' | ')' | '`';
}

function split(script: string): string[] {
  const found: string[] = [];
  const outer: Level[] = [];
  let level: Level = { text: '', quote: '', closer: '' };
  const open = (closer: Level['closer']): Level => {
    outer.push(level);
    return { text: '', quote: '', closer };
  };
  for (let index = 0; index < script.length; index += 1) {
    const previous = script.charAt(index - 1);
    const character = script.charAt(index);
    const next = script.charAt(index + 1);
    if (level.quote && character === level.quote.at(-1)) level.quote = '';
    else if (character === '\\' && level.quote !== "'") {
      level.text += next === '\n' ? '' : next;
      index += 1;
    } else if (level.quote.endsWith("'")) level.text += character;
    else if (character === level.closer && !level.quote) {
      found.push(level.text);
      level = outer.pop() ?? level;
    } else if (character === '`') level = open('`');
    else if (character === '$' && next === '(') {
      level = open(')');
      index += 1;
    } else if (level.quote) level.text += character;
    else if (character === '(') level = open(')');
    else if (character === '$' && next === "'") {
      level.quote = "$'";
      index += 1;
    } else if (character === "'" || character === '"') level.quote = character;
    else if (/[;|\n\r)]/.test(character) || (character === '&' && !/[<>]/.test(previous) && next !== '>')) {
      found.push(level.text);
      level.text = '';
    } else level.text += character;
  }
  return [...found, level.text, ...outer.map(({ text }) => text)];
}

/**
 * The simple commands in a line of shell, without their quotes and escapes. Nothing is expanded. Each line of a script
 * is also read alone, since an apostrophe in a comment or a here-document would hide the lines after it.
 */
export function commandsOf(script: string): string[] {
  const readings = new Set([script, ...script.split('\n')]);
  return [...new Set([...readings].flatMap(split).flatMap((text) => text.trim().replace(KEYWORDS, '') || []))];
}
