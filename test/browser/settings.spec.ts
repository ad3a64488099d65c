import { expect, test } from './fixtures.ts';

test.use({ demo: false });

const MARKUP = '<img src=x id=made>';

test('a local model is tested, priced, capped and saved', async ({ lab, ui, page, model }) => {
  await ui.openSettings();
  await expect(page.getByRole('radio', { name: 'Built-in policy' })).toBeChecked();
  await page.getByRole('radio', { name: 'A model' }).check();
  await page.getByRole('combobox', { name: 'Provider' }).selectOption('OpenAI-compatible');
  await ui.box('Model name').fill('scripted');
  await ui.box('Address').fill(model.url);
  await expect(ui.dialog).toContainText('Camera pictures stay on this machine');
  await expect(ui.dialog).toContainText('evolife key set openai-compatible');

  const checks = page.getByRole('list', { name: 'Checks' });
  model.script.push({ status: 401, message: `Who is ${MARKUP}?` });
  await ui.button('Test this model').click();
  await expect(checks.getByRole('listitem')).toHaveText([/Key/, /Tool calling/, /Vision/]);
  await expect(checks.getByRole('img').first()).toHaveAccessibleName('Failed');
  await expect(checks).toContainText(MARKUP);
  await ui.isAccessibleInBothThemes();
  await ui.button('Test this model').click();
  await expect(checks.getByRole('img', { name: 'Passed' })).toHaveCount(3);

  await page.getByText('Advanced').click();
  await page.getByLabel('Pixel convention').selectOption('0 to 1000, y first');
  await page.getByLabel('Reasoning effort').selectOption('Low');
  await page.getByLabel('Most tokens for a task').fill('50000');
  await page.getByLabel('Most cost for a day').fill('2.5');
  await expect(ui.dialog).toContainText('A cap on cost needs prices');
  await page.getByLabel('Input price').fill('0.3');
  await ui.button('Save').click();
  await expect(page.getByLabel('Output price')).toBeFocused();
  await page.getByLabel('Output price').fill('1.2');
  await expect(ui.button('Save')).toBeInViewport({ ratio: 1 });
  await ui.button('Save').click();

  await expect(ui.dialog).toHaveCount(0);
  await expect(page.getByRole('banner')).toContainText('scripted');
  await expect(page.getByRole('banner')).not.toContainText('Camera pictures');
  expect(await lab.call('settings.get', {})).toMatchObject({
    model: {
      ...model.model(),
      pixels: 'yx-1000',
      reasoningEffort: 'low',
      prices: { input: 0.3, cachedInput: null, output: 1.2 },
    },
    caps: { taskTokens: 50000, taskCost: null, dayTokens: null, dayCost: 2.5 },
  });

  await test.step('Cancel forgets a change, and the form follows one made elsewhere', async () => {
    await ui.openSettings();
    await ui.box('Model name').fill('unsaved');
    await expect(checks).toHaveCount(0);
    await ui.button('Cancel').click();
    await ui.openSettings();
    await expect(ui.box('Model name')).toHaveValue('scripted');
    await lab.call('settings.save', { model: null, caps: {} });
    await expect(page.getByRole('radio', { name: 'Built-in policy' })).toBeChecked();
    await expect(page.getByRole('banner')).toContainText('Built-in policy');
  });
});

// With no robot and no test of the model, nothing is sent to these hosts.
test('a hosted model is saved only once pictures may go to its host', async ({ lab, ui, page }) => {
  const notice = page.getByRole('group', { name: 'Camera pictures' });
  await ui.openSettings();
  await page.getByRole('radio', { name: 'A model' }).check();
  await expect(notice).toContainText('go to api.openai.com');
  await expect(ui.dialog).toContainText(/No key found.*key set openai\s.*OPENAI_API_KEY/s);
  await expect(ui.button('Save')).toBeDisabled();
  await notice.getByRole('checkbox').check();

  await page.getByRole('combobox', { name: 'Provider' }).selectOption('OpenAI-compatible');
  await ui.box('Model name').fill('any');
  await ui.button('DeepSeek').click();
  await expect(notice).toContainText('go to api.deepseek.com');
  await expect(notice.getByRole('checkbox')).not.toBeChecked();
  await expect(ui.button('Save')).toBeDisabled();
  await expect(notice).toBeInViewport({ ratio: 1 });
  await ui.isAccessibleInBothThemes();
  await notice.getByRole('checkbox').check();
  await ui.button('Save').click();

  const warning = page
    .getByText('Camera pictures go to api.deepseek.com')
    .filter({ visible: true });
  await expect(ui.dialog).toHaveCount(0);
  expect((await lab.call('console.info', {})).picturesGoTo).toBe('api.deepseek.com');
  for (const width of [1280, 800, 380]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(warning).toBeInViewport();
    await expect(ui.button('Stop all')).toBeInViewport({ ratio: 1 });
  }

  await ui.openSettings();
  await expect(ui.dialog).toContainText('as agreed earlier');
  await page.getByRole('radio', { name: 'Built-in policy' }).check();
  await ui.button('Save').click();
  await expect(warning).toHaveCount(0);
});

test('it names --model and the key’s source, and never has the key', async ({
  lab,
  ui,
  page,
  model,
}) => {
  const key = 'not-a-real-key';
  await lab.served.kill();
  await lab.start({
    demo: false,
    args: ['--model', 'openai-compatible:scripted', '--model-url', model.url],
    env: { OPENAI_COMPATIBLE_API_KEY: key },
  });
  await expect(page.getByRole('banner')).toContainText('scripted');
  await ui.openSettings();
  await expect(ui.dialog).toContainText('--model chose the model');
  await expect(ui.dialog).toContainText(/Key found .* OPENAI_COMPATIBLE_API_KEY/);
  expect(await page.content()).not.toContain(key);
});
