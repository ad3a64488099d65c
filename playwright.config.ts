import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

/** With no Chromium on PATH, Playwright looks for the one that `playwright install` fetches. */
const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
  .find((file) => existsSync(file));

export default defineConfig({
  testDir: 'test/browser',
  workers: 2,
  fullyParallel: true,
  // The story is by far the longest, and would otherwise run last and alone.
  projects: [
    { name: 'story', testMatch: 'story.spec.ts' },
    { name: 'screens', testIgnore: 'story.spec.ts' },
    { name: 'desktop', testDir: 'test/desktop', testMatch: '*.spec.ts' },
  ],
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    // A new window costs Chromium over a second. Each test's console has an origin of its own.
    reuseContext: true,
    launchOptions: { executablePath, args: ['--disable-gpu'] },
  },
});
