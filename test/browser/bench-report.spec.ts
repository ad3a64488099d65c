import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, type Page } from '@playwright/test';
import { writeResults } from '../../src-main/bench/scores/files.ts';
import type { Run } from '../../src-main/bench/trial.ts';
import { attempt, MISSED, run, trial } from '../bench/runs.ts';
import { accessibilityFaults } from './accessibility.ts';

async function open(page: Page, recorded: Run): Promise<void> {
  const folder = test.info().outputPath();
  await writeResults(folder, recorded);
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);
}

test("a benchmark's report leads from its tables to each failure", async ({ page }) => {
  const dialogue = [
    { kind: 'direction', question: 'Which way?', answer: 'Past the piano.' } as const,
  ];
  await open(
    page,
    run([
      ...Array.from({ length: 50 }, (_, i) => trial(`easy-${i}`)),
      trial('astray', [attempt({ ...MISSED, dialogue })], 'first', 'office'),
      trial('broken', [attempt({ error: 'The model went away.' })], 'revisit'),
    ]),
  );
  const cards = page.locator('#cards').getByRole('heading', { level: 3 });
  await expect(cards.first()).toHaveText('astray');
  await page.getByRole('button', { name: 'Show more (4 left)' }).click();
  await expect(cards).toHaveCount(52);

  await page.getByRole('link', { name: '0 of 1' }).first().click();
  await expect(cards).toHaveText(['broken']);
  await page.getByRole('combobox', { name: 'Condition' }).selectOption('All');
  await page.getByRole('combobox', { name: 'World' }).selectOption('All');
  await expect(cards).toHaveText(['astray', 'broken']);

  await page.getByRole('button', { name: 'astray' }).press('Enter');
  await expect(page.getByRole('dialog').getByText('Past the piano.')).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('dialog').locator('.error')).toHaveText('The model went away.');
  await page.keyboard.press('Escape');

  await page.getByRole('searchbox').fill('PIANO');
  await expect(cards).toHaveText(['astray']);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("text in a benchmark's report stays text", async ({ page }) => {
  const text = `"'></template></title></pre><i class="loose">&amp;</i>`;
  const { goal } = attempt();
  const recorded = attempt({
    goal: { ...goal, words: text, targets: [{ ...goal.targets[0]!, label: text }] },
    dialogue: [{ kind: 'target', question: text, answer: text }],
    tools: { [text]: 1 },
    summary: text,
    error: text,
  });
  const settings = { prompts: { navigator: text, guide: text }, episodeIds: [text] };
  await open(page, { ...run([trial(text, [recorded], 'first', text)], settings), version: text });
  await page.getByRole('combobox', { name: 'World' }).selectOption(text);
  await page.locator('#cards article').click();
  await expect(page.getByRole('dialog').locator('.answer')).toHaveText(text);
  await expect(page.locator('.loose')).toHaveCount(0);
});
