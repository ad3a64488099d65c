import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { backupFolder } from '../../src-main/storage/layout.ts';
import { median, type Row } from '../figure.ts';
import { dataWith, FLOOR, seededPlaces } from '../places.ts';
import { end, newPage, serve, type Served } from '../stage.ts';

const PLACES = 100_000;
const STARTS = 5;
const CHANGES = 10;
const SEARCH_BOX = '[aria-label="Search places"]';

/** Looks in every frame, where Playwright's own waits look ever more seldom. */
const untilTrue = (page: Page, condition: string) =>
  page.evaluate(`new Promise(function look(resolve, reject) {
    if (${condition}) resolve();
    else if (performance.now() > 120000) reject(new Error('The page never became usable.'));
    else requestAnimationFrame(() => look(resolve, reject));
  })`);

/** Until the map and the places are drawn, and a search that is typed has been answered. */
async function open(page: Page, { url }: Served, hasPlaces: boolean): Promise<void> {
  const parts = ['#map canvas', ...(hasPlaces ? ['.place-pin', '[aria-label=Places] li'] : [])];
  await page.goto(url, { waitUntil: 'commit' });
  await untilTrue(page, parts.map((part) => `document.querySelector('${part}')`).join(' && '));
  await page.locator(SEARCH_BOX).fill('submarine');
  await untilTrue(page, `document.body.textContent.includes('Nothing matches')`);
}

/** The first start of a day, which also has a backup to make, in a browser with nothing in its cache. */
async function secondsToStart(browser: Browser, data: string, hasPlaces: boolean): Promise<number> {
  rmSync(backupFolder(data), { recursive: true, force: true });
  const page = await browser.newPage();
  const start = performance.now();
  const served = await serve(data);
  await open(page, served, hasPlaces);
  const seconds = (performance.now() - start) / 1000;
  await page.close();
  await end(served.child);
  return seconds;
}

/** While a page opens, and then follows changes to the places. */
async function longestHold(page: Page, data: string, hasPlaces: boolean): Promise<number> {
  const served = await serve(data, ['--import', import.meta.resolve('../longest-hold.ts')]);
  const sinceLastAsked = async () => {
    served.child.send('');
    return ((await once(served.child, 'message')) as [number])[0];
  };
  await sinceLastAsked();
  await open(page, served, hasPlaces);
  await page.locator(SEARCH_BOX).fill('');
  for (let change = 0; change < CHANGES; change++) {
    await served.call('places.create', { name: `Bay ${change}`, floor: FLOOR, x: change, y: 0 });
    await sleep(200);
  }
  const longest = await sinceLastAsked();
  await end(served.child);
  return longest;
}

export const measure: Row = async () => {
  const [empty, full] = [await dataWith([]), await dataWith(await seededPlaces(PLACES))];
  const page = await newPage();
  const browser = page.context().browser()!;
  const times = { empty: [] as number[], full: [] as number[] };
  for (let start = 0; start < STARTS; start++) {
    times.empty.push(await secondsToStart(browser, empty, false));
    times.full.push(await secondsToStart(browser, full, true));
  }
  const holds = {
    empty: await longestHold(page, empty, false),
    full: await longestHold(page, full, true),
  };
  const [without, value] = [median(times.empty), median(times.full)];
  const what = 'Start to a usable console, 100,000 places';
  return [
    {
      ...{ what: `${what}, median`, value, unit: 's', target: { atMost: 2 }, samples: STARTS },
      baseline: { what: 'with no places', value: without },
    },
    {
      ...{ what: `${what}, against none`, value: value / without, unit: '×' },
      ...{ target: { atMost: 1.5 }, samples: STARTS },
    },
    {
      what: 'Longest event-loop block while a page opens on them and follows changes',
      ...{ value: holds.full, unit: 'ms', target: { atMost: 50 }, samples: CHANGES },
      baseline: { what: 'with no places', value: holds.empty },
    },
  ];
};
