import { Refusal } from '../api/errors.ts';
import type { EXCHANGE_METHODS } from '../api/exchange-methods.ts';
import { exportPlaces } from '../exchange/export-places.ts';
import { PlaceImport } from '../exchange/import-places.ts';
import { writeMap } from '../geometry/map-file/write-map.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function exchangeHandlers({ memory }: Parts): Handlers<keyof typeof EXCHANGE_METHODS> {
  const { floors, maps } = memory;
  const placeImport = new PlaceImport(memory);
  return {
    'places.previewImport': (file) => placeImport.preview(file),
    'places.import': (file) => placeImport.run(file),
    'places.export': (input) => exportPlaces(memory, input),
    'floors.export': async ({ floor, image }) => {
      const map = await maps.load(floors.mapOf(floors.named(floor).id));
      if (!map) throw new Refusal('not_found', `The floor "${floor}" has no map.`);
      const { pgm, ...rest } = await writeMap(map.known, image);
      return { ...rest, pgm: pgm.toString('base64') };
    },
  };
}
