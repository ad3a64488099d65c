// Draws assets/icons from the logo. Run `npm run icons` after changing it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';

const ROOT = join(import.meta.dirname, '..');
const logo = readFileSync(join(ROOT, 'src-renderer/logo.svg'), 'utf8');

const svg = (content: string, viewBox = '0 0 32 32') =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}">${content}</svg>`;
const onTile = (fill: string) =>
  logo
    .replace(/(<rect[^>]*fill=")[^"]*/, `$1${fill}`)
    .replace('<svg', '<svg width="32" height="32"');
const tile = /<rect[^>]*fill="([^"]*)/.exec(logo)![1]!;
const dot = (fill: string, ring: string) =>
  `<circle cx="24.5" cy="24.5" r="6.5" fill="${fill}" stroke="${ring}" stroke-width="2"/>`;
/** macOS reads only a template's opacity. What is white here becomes solid. */
const stencil = (content: string, opacity = 1) =>
  svg(
    `<mask id="m">${content}</mask><rect width="32" height="32" mask="url(#m)" opacity="${opacity}"/>`,
  );
const cutOut = onTile('white').replaceAll('#fff', 'black');

const TRAY = {
  calm: svg(onTile(tile)),
  asking: svg(onTile(tile) + dot('#f5a524', 'white')),
  offline: svg(onTile('#7b8190')),
  calmTemplate: stencil(cutOut),
  askingTemplate: stencil(cutOut + dot('white', 'black')),
  offlineTemplate: stencil(cutOut, 0.4),
};

const draw = (picture: string, size: number, name: string, density = 72) =>
  sharp(Buffer.from(picture.replace('<svg', `<svg width="${size}" height="${size}"`)))
    .withDensity(density)
    .toFile(join(ROOT, 'assets/icons', `${name}.png`));

// With the margin that docks expect.
await draw(svg(onTile(tile), '-3 -3 38 38'), 1024, 'app');
for (const [look, picture] of Object.entries(TRAY)) {
  await draw(picture, 16, `tray-${look}`);
  await draw(picture, 32, `tray-${look}@2x`, 144);
}
