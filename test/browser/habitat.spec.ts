import { HAS_NO_PYTHON, listeningBridge } from '../habitat/launch.ts';
import { TWO_STOREYS, writeScene } from '../habitat/scenes.ts';
import { expect, test } from './fixtures.ts';

test.use({ demo: false });
test.skip(...HAS_NO_PYTHON);

test(
  'a Habitat robot is added like any other, is sent upstairs, and comes down unasked',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    const scene = writeScene(lab.data, 'house', TWO_STOREYS);
    const bridge = await listeningBridge(['--scene', scene, '--start=1,2.5,0,0', '--speed', '4']);
    lab.simulators.push(bridge);

    // Whether it asks "am I there?" depends on where it comes to stand.
    await page.addLocatorHandler(ui.button('Yes', ui.card), (yes) => yes.click());

    await ui.button('Add a robot').click();
    await ui.box('Name').fill('Ada');
    await ui.box('Address').fill(bridge.url);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('list', { name: 'Checks' })).toBeVisible();
    await page.keyboard.press('Enter');

    await ui.giveTask('Find a sofa', 'house');
    await ui.taskIs('Find a sofa', 'Succeeded');

    await ui.giveTask('Find a bed', 'house');
    await ui.taskIs('Find a bed', 'Waiting for help');
    await ui.card.getByRole('textbox').fill('Go up the stairs');
    await page.keyboard.press('Enter');
    // So does whether the bed is in sight from the top of the stairs.
    await expect(ui.robots).toContainText('The operator says: "Go up the stairs"');
    await page.addLocatorHandler(ui.button("I don't know", ui.card), (button) => button.click());
    await ui.taskIs('Find a bed', 'Succeeded');
    await expect(ui.places).toContainText([/bed.*house at 2\./s, /sofa.*house at 0\./s]);

    await ui.giveTask('Find a sofa', 'house at 2.');
    await ui.taskIs('Find a sofa', 'Succeeded');
    await ui.robotIsReady('house at 0.');
    expect((await lab.newestTask()).questions).toBe(0);
  },
);
