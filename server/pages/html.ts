/** Markup that is safe to send. Only the `html` tag makes it, so any plain string gets escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Insertion = Html | string | number | false | undefined | readonly Insertion[];

function render(insertion: Insertion): string {
  if (insertion instanceof Html) return insertion.markup;
  if (insertion === false || insertion === undefined) return '';
  if (typeof insertion === 'object') return insertion.map(render).join('');
  return String(insertion).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...insertions: Insertion[]): Html {
  return new Html(parts.map((part, index) => part + render(insertions[index])).join(''));
}
