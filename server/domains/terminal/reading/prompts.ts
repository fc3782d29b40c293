const REMEMBERED = 8;
/** Not a progress bar's `45% ` or `### `. Some switches put their name in brackets. */
const SHELL_ENDING = /(?:[$>❯➜»λ]|(?<!#)#|(?<!\b\d+)%) ?$|^\[[^\s/]+\]$/;
/** A question ends so in every language that sudo, su, ssh and passwd speak. */
const QUESTION_ENDING = /[:：?？؟]\s*$/;

/** A clock or a counter in a prompt changes its digits alone. */
export const shapeOf = (text: string): string => text.replace(/\d/g, '0');

export const asksQuestion = (prompt: string): boolean => QUESTION_ENDING.test(prompt);

/** The prompts at which this session's commands were entered, the latest first. */
export class Prompts {
  private known: string[] = [];
  rightPrompt = '';

  get all(): readonly string[] {
    return this.known;
  }

  learn(prompt: string): void {
    if (prompt.trim()) this.known = [prompt, ...this.known.filter((each) => each !== prompt)].slice(0, REMEMBERED);
  }

  has(prompt: string): boolean {
    const shape = shapeOf(prompt);
    return this.known.some((each) => shapeOf(each) === shape);
  }

  /** The longest one that the row starts with. */
  startOf(row: string): string | undefined {
    const shape = shapeOf(row);
    const [longest] = this.known.filter((each) => shape.startsWith(shapeOf(each))).sort((a, b) => b.length - a.length);
    return longest && row.slice(0, longest.length);
  }

  /**
   * For a shell that sets no mode and sends no mark. It decides only whether a line is logged at once: a line after
   * any other text is judged all the same.
   */
  resembles(prompt: string): boolean {
    if (this.has(prompt) || SHELL_ENDING.test(prompt)) return true;
    const start = prompt.slice(0, 3);
    return start.trim() !== '' && !asksQuestion(prompt) && this.known.some((each) => each.startsWith(start));
  }
}
