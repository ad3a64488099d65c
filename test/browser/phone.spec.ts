import { makeCertificate } from '../support/certificate.ts';
import { expect, PHONE_HOST, test } from './fixtures.ts';

test.use({ demo: false });

// prettier-ignore
const TWO_ROOMS = {
  walls: [{ through: [[0, 0], [10, 0], [10, 5], [0, 5], [0, 0]] }, { through: [[6, 0], [6, 5]] }],
  doors: [{ name: 'south', from: [6, 1], to: [6, 2], open: false }],
};

/** Fills in the form for loopback, turns access on, and returns the address in the code. */
async function turnOn(desk, tls?) {
  const { page } = desk;
  await desk.button('Pair a phone').click();
  await page.getByRole('combobox', { name: 'Network' }).selectOption('127.0.0.1');
  await page.getByRole('spinbutton', { name: 'Port' }).fill('0');
  await desk.dialog.getByText('Use the lab’s certificate').click();
  await desk.box('Host name').fill(PHONE_HOST);
  if (tls) {
    await desk.box('Certificate file').fill(tls.certificateFile);
    await desk.box('Key file').fill(tls.keyFile);
    await desk.isAccessibleInBothThemes();
  }
  await desk.button('Turn on and show the code').click();
  await expect(page.getByRole('img', { name: 'Pairing code' })).toBeVisible();
  return desk.box('Pairing address').inputValue();
}

async function pair(phone, address: string) {
  await phone.page.goto(address);
  await phone.box('Your name').fill('Corridor');
  await phone.button('Pair').tap();
}

test('a phone is paired, answers at once with the desk, stops the robots, and is revoked', async ({
  lab,
  ui,
  page,
  phone,
}) => {
  await lab.addRobots(TWO_ROOMS, ['Ada']);
  const address = await turnOn(ui);
  await expect(ui.alert('Not encrypted')).toBeVisible();
  await ui.isAccessibleInBothThemes();
  await pair(phone, address);
  await expect(ui.dialog).toContainText(/Corridor is paired.*Connected/s);
  await ui.button('Close').click();
  expect(await phone.page.evaluate(() => [isSecureContext, location.hash])).toEqual([false, '']);

  await ui.giveTask('the kiosk', 'Lab');
  await expect(phone.card).toContainText('kiosk');
  await phone.isAccessibleInBothThemes();
  await phone.button('Point on the map').tap();
  await phone.clickGrid(0.85, 0.3);
  await phone.button('Send this spot').tap();

  // The desk's click is on its way when the phone's arrives.
  await expect(ui.card).toContainText('door');
  const { promise: phoneHasAnswered, resolve } = Promise.withResolvers();
  await page.route('**/help.answer', (route) => phoneHasAnswered.then(() => route.continue()));
  await ui.button("Can't open it").click();
  await phone.button('I opened it').tap();
  await expect(phone.card).toHaveCount(0);
  resolve();
  await expect(ui.alert('Corridor answered first')).toContainText(
    'Your answer came too late, and moved nothing',
  );
  await ui.isAccessibleInBothThemes();
  await expect.poll(async () => (await lab.pose()).x).toBeGreaterThan(6.5);
  await ui.tab('Dialogue').click();
  await expect(ui.memory).toContainText(/I opened it.*Corridor/s);
  await expect(ui.memory).not.toContainText("Can't open it");

  await phone.button('Stop all').tap();
  await expect(ui.alert('Stop is latched')).toBeVisible();
  await expect(phone.alert('Only the console can release it')).toBeVisible();
  await expect(phone.page.getByRole('button', { name: /Release|Resume|Drive/ })).toHaveCount(0);

  await ui.button('Pair a phone').click();
  await ui.button('Revoke Corridor').click();
  await expect(phone.page.getByRole('heading', { level: 1 })).toHaveText(
    'This phone’s access has been revoked',
  );
  await pair(phone, address);
  await expect(phone.alert('This code has been used')).toBeVisible();
});

test(
  'over TLS, a phone points on a photo, keeps its draft, looks, and outlasts a restart',
  { tag: '@long' },
  async ({ lab, ui, phone }) => {
    const tls = makeCertificate(lab.data, `DNS:${PHONE_HOST}`);
    test.skip(!tls, 'there is no openssl to make a certificate with');
    await lab.addRobots(TWO_ROOMS, ['Ada', 'Bea']);
    const address = await turnOn(ui, tls);
    await expect(ui.dialog).toContainText('Encrypted with the lab’s certificate');
    await phone.page.goto(new URL(address).origin);
    await expect(phone.page.getByRole('heading')).toHaveText('This phone is not paired');
    await phone.page.goto(address);
    await expect(phone.button('Pair')).toBeVisible();
    await expect(phone.alert('Not encrypted')).toHaveCount(0);
    await phone.isAccessibleInBothThemes();
    await pair(phone, address);
    await expect(ui.dialog).toContainText('Corridor is paired');
    await ui.isAccessibleInBothThemes();
    await phone.robotIsReady('Lab');
    await phone.isAccessibleInBothThemes();

    await (
      await lab.drive('the kiosk', 'Ada')
    )('ask', { kind: 'target', question: 'Is the kiosk in sight?' });
    await expect(phone.card).toHaveCount(1);
    await (
      await lab.drive('the store', 'Bea')
    )('ask', { kind: 'door', question: 'Could you open the door?' });
    await expect(phone.card).toHaveCount(2);
    await phone.card.first().getByRole('textbox').fill('By the wall');
    await phone.isAccessibleInBothThemes();

    await lab.served.kill();
    await expect(phone.alert('The console is offline')).toBeVisible();
    await lab.start({ demo: false });
    await expect(phone.card.first()).toContainText(
      'nothing moves until it is resumed at the console',
    );
    await phone.button('Point on the left view').tap();
    const photo = phone.dialog.getByRole('button', { name: /Aim with/ });
    await expect(photo.locator('img')).toBeVisible();
    await photo.tap({ position: { x: 170, y: 210 } });
    await expect(phone.dialog).toContainText('m away');
    expect(await lab.call('dialogue.list', {})).toEqual([]);
    await phone.isAccessibleInBothThemes();
    await phone.button('Send this spot').tap();
    await expect(phone.card).toHaveCount(1);
    const [{ answer }] = await lab.call('dialogue.list', {});
    expect([answer.text, answer.author, answer.point.y > 2.5]).toEqual([
      'By the wall',
      'Corridor',
      true,
    ]);

    await phone.button('Show the cameras').tap();
    await expect(
      phone.page.getByRole('group', { name: 'Cameras' }).locator('img').first(),
    ).toBeVisible();
    await phone.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await phone.isAccessibleInBothThemes();

    await ui.button('Turn off').click();
    await expect(ui.dialog).toContainText('The console is closed to the network');
    await expect(phone.alert('The console is offline')).toBeVisible();
  },
);
