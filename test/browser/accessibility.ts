import type { Page } from '@playwright/test';
import axe from 'axe-core';

/** What axe finds wrong with a page, a line for each element. */
export async function accessibilityFaults(page: Page, rules: object = {}): Promise<string[]> {
  // Loading axe costs as much as running it, so a page gets it once.
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(
    async (rules) => (await window.axe.run({ ...rules, resultTypes: ['violations'] })).violations,
    rules,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
