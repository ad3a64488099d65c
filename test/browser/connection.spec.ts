import { expect, test } from './fixtures.ts';
import { Screen } from './screen.ts';

test(
  'more tabs than the browser has connections all stay live, and Stop gets through',
  { tag: '@long' },
  async ({ lab, ui, context }) => {
    await ui.robotIsReady();
    const tabs = [ui];
    while (tabs.length < 8) {
      const tab = new Screen(await context.newPage());
      await tab.page.goto(lab.served.origin);
      await tab.robotIsReady();
      tabs.push(tab);
    }
    await ui.giveTask('Go to the lift');
    for (const { page } of tabs) await expect(page).toHaveTitle(/^\(1\) Help needed/);

    // The newest tab holds the stream, and another must take its place.
    await tabs.pop().page.close();
    await ui.button('Stop all').click();
    for (const tab of tabs) await expect(tab.alert('Stop is latched')).toBeVisible();
    expect(await lab.call('robots.list', {})).toMatchObject([{ stopped: true }, { stopped: true }]);
  },
);

test.describe('with no robot', () => {
  test.use({ demo: false });

  test(
    'a console that falls silent is offline until it speaks again',
    { tag: '@long' },
    async ({ lab, ui }) => {
      await expect(ui.robots).toBeVisible();
      const banner = ui.alert('The console is offline');
      // A suspended process keeps its sockets open.
      lab.served.child.kill('SIGSTOP');
      try {
        await expect(banner).toBeVisible();
      } finally {
        lab.served.child.kill('SIGCONT');
      }
      await expect(banner).toHaveCount(0);
    },
  );
});
