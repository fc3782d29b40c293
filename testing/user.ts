import { fireEvent, queryAllByRole, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';

/** What somebody at the console sees and does. Each step waits until it can be taken. */

type Text = string | RegExp;

// No test has style sheets, so looking for `pointer-events` would only cost time.
const QUICK = { pointerEventsCheck: 0, delay: null };

const isShown = (element: Element) => !element.closest('[inert], [hidden]');

const shown = (selector: string, scope: Element = document.body) =>
  [...scope.querySelectorAll<HTMLElement>(selector)].filter(isShown);

const openDialogs = () => shown('[role=dialog], [role=alertdialog]');

/** The text on screen, less that of the lists that are kept hidden. */
export function textOn(element: Node = document.body): string {
  if (!(element instanceof Element)) return element.textContent;
  if (!element.querySelector('[inert], [hidden]')) return element.textContent;
  const children = [...element.childNodes].filter((child) => !(child instanceof Element) || isShown(child));
  return children.map((child) => textOn(child)).join('');
}

/** Like `waitFor`, but a failure prints the screen's text, where that would print its first 7,000 bytes of HTML. */
export const until = <Result>(check: () => Result | Promise<Result>) =>
  waitFor(check, {
    interval: 25,
    onTimeout: (error) => Object.assign(error, { message: `${error.message}\n\nOn screen: ${textOn()}` }),
  });

function first(elements: HTMLElement[], what: string) {
  if (elements.length === 0) throw new Error(`There is no ${what}.`);
  return elements[0];
}

/** All that have a role now. Menus and lists of options lie outside the dialog that they belong to. */
export function all(role: string, name?: Text, scope?: HTMLElement) {
  const front = /^(menu|option|listbox|dialog|alertdialog)/.test(role) ? undefined : openDialogs().at(-1);
  // A tab holds its title twice, and a style sheet would hide one.
  const matcher =
    role === 'tab' && typeof name === 'string' ? (own) => [name, `${name} ${name}`, name + name].includes(own) : name;
  return queryAllByRole(scope ?? front ?? document.body, role, { name: matcher, hidden: true }).filter(isShown);
}

/** The first with a role and name: in `scope`, else in the dialog that is in front, else on the page. */
export const find = (role: string, name?: Text, scope?: HTMLElement) =>
  until(() => first(all(role, name, scope), `${role} ${name ?? ''}`));

/** Waits for a text. A function as `scope` is asked each time, for an element that may be replaced. */
export const see = (text: Text, scope?: HTMLElement | (() => HTMLElement)) =>
  until(() =>
    expect(textOn(typeof scope === 'function' ? first([scope()].filter(Boolean), `place for ${text}`) : scope)).toMatch(
      text,
    ),
  );

export const heading = (text: string) => until(() => expect(shown('h1').map(textOn)).toEqual([text]));

/** Keys in the notation of user-event, such as `jx` or `{Shift>}I{/Shift}`. */
export const press = (keys: string) => userEvent.keyboard(keys, QUICK);

export const save = () => press('{Control>}{Enter}{/Control}');

/** Clicks an element, or the first with a role and name once it is there. */
export async function click(target: string | HTMLElement, name?: Text, scope?: HTMLElement) {
  await userEvent.click(typeof target === 'string' ? await find(target, name, scope) : target, QUICK);
}

/** Replaces an input's text in one step, since typing renders the form again for every letter. */
export async function enter(element: HTMLElement, text: string) {
  await userEvent.clear(element);
  if (text) await userEvent.paste(text, QUICK);
}

/** A form's field as it is now, by its name in the API, with its label, hint and error. */
export const fieldNow = (name: string): HTMLElement | undefined => shown(`[data-field="${name}"]`).at(-1);

/** Waits for a field, and opens its group where that is folded. */
async function unfold(name: string) {
  const toggle = await until(() => {
    if (fieldNow(name)) return undefined;
    const group = first([...document.querySelectorAll<HTMLElement>(`[data-field="${name}"]`)], `field ${name}`);
    return first(shown('h2 > [aria-expanded=false]', group.closest('section') ?? group), `field ${name} in sight`);
  });
  if (toggle?.getAttribute('aria-expanded') === 'false') fireEvent.click(toggle);
}

export async function field(name: string) {
  await unfold(name);
  return until(() => first([fieldNow(name)].filter(Boolean), `field ${name}`));
}

export async function input(name: string) {
  await unfold(name);
  return until(() => first(shown(`[data-field="${name}"] :is(input:not([type=file]), textarea)`), `input ${name}`));
}

export async function fill(values: Record<string, string | number>) {
  for (const [name, value] of Object.entries(values)) await enter(await input(name), String(value));
}

/** Takes a picker's best match for a text. */
export async function pick(target: string | HTMLElement, text: string) {
  const box = typeof target === 'string' ? await input(target) : target;
  await enter(box, text);
  await press('{Enter}');
  await until(() => expect(box).toHaveValue(''));
}

/** Runs the palette's best match for the first step, and answers its questions with the others. */
export async function palette(...steps: (string | [typed: string, meant: Text])[]) {
  await press('{Control>}k{/Control}');
  await until(() => expect(document.activeElement).toHaveAttribute('cmdk-input'));
  for (const step of steps) {
    const [typed, meant] = typeof step === 'string' ? [step, step] : step;
    await userEvent.paste(typed, QUICK);
    await see(meant, () => first(shown('[cmdk-item][aria-selected=true]'), `palette entry ${meant}`));
    await press('{Enter}');
  }
}

export const dialog = (name?: Text) => find('dialog', name);

export const noDialog = () => until(() => expect(openDialogs().map(textOn)).toEqual([]));

/** Accepts the confirmation that says this, and waits until it has done its work. */
export async function confirm(text: Text) {
  const question = await find('alertdialog');
  await see(text, question);
  const accept = () => shown('button', question).at(-2);
  await until(() => expect(accept()).not.toHaveAttribute('aria-disabled', 'true'));
  await click(accept());
  await until(() => expect(question).not.toBeInTheDocument());
}

const namingCells = () => shown('.names-row', openDialogs().at(-1));

/** Waits until the list in front holds exactly the rows with these names, in this order. */
export const rows = (...names: string[]) => until(() => expect(namingCells().map(textOn)).toEqual(names));

/** The first row that holds a text, once the grid has taken over from the plain table. */
export const row = (text: Text) =>
  until(() =>
    first(
      shown('[role=row][row-id]', openDialogs().at(-1)).filter((each) => textOn(each).match(asPattern(text))),
      `row with ${text}`,
    ),
  );

const asPattern = (text: Text) => (typeof text === 'string' ? text.replace(/[^\w\s]/g, '\\$&') : text);

/** Puts the cursor on a row, so that keys and the palette act on it. */
export async function pointAt(text: Text) {
  await click(first(shown('[role=gridcell]:not([col-id^="#"])', await row(text)), 'cell'));
}

export async function tick(...names: string[]) {
  for (const name of names) {
    const box = await find('checkbox', `Select ${name}`, await row(name));
    if (!(box as HTMLInputElement).checked) await click(box);
  }
}

export async function search(text: string) {
  await enter(await find('combobox', 'Search'), text);
  await press('{Enter}{Escape}');
}
