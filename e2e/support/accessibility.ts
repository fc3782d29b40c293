import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';

const WCAG_21_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];

async function analyse(page: Page, colorScheme: 'light' | 'dark', part?: string) {
  // A colour that is still on its way would be measured half faded.
  await page.waitForFunction(() => !document.getAnimations().some((animation) => animation instanceof CSSTransition));
  const watch = await page.evaluateHandle(() => {
    const seen = { hasChanged: document.getAnimations().length > 0 };
    const observer = new MutationObserver(() => {
      seen.hasChanged = true;
      observer.disconnect();
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    return seen;
  });
  // It would send and compile its half megabyte again for each check.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
  if (part) axe.include(part);
  // Fluent's invisible focus guards, which hand the focus on at once, are hidden from screen readers on purpose.
  axe.exclude('[data-tabster-dummy]');
  const results = await (
    colorScheme === 'dark' ? axe.withRules(['color-contrast']) : axe.withTags(WCAG_21_AA)
  ).analyze();
  return { violations: results.violations, ...(await watch.jsonValue()) };
}

/** What axe finds on screen, or in one part. The theme changes colours alone, so the dark one is checked for contrast. */
export async function violations(page: Page, part?: string) {
  const found: string[] = [];
  // Beginning with the theme that is on saves drawing the page once more.
  const isDark = await page.evaluate(() => document.documentElement.style.colorScheme === 'dark');
  for (const colorScheme of isDark ? (['dark', 'light'] as const) : (['light', 'dark'] as const)) {
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction((scheme) => document.documentElement.style.colorScheme === scheme, colorScheme);
    let results = await analyse(page, colorScheme, part);
    // Axe reads an element in several steps, so one that changes meanwhile is a mixture that nobody was shown.
    for (let turn = 0; turn < 3 && results.violations.length > 0 && results.hasChanged; turn += 1)
      results = await analyse(page, colorScheme, part);
    for (const { id, nodes } of results.violations)
      found.push(
        `${page.url().replace(/.*\/ui/, '')} (${colorScheme}) ${id} ×${nodes.length}: ${nodes[0].html.replace(/ class="[^"]*"/g, '').slice(0, 140)} ${nodes[0].any[0]?.message ?? ''}`,
      );
  }
  return found;
}
