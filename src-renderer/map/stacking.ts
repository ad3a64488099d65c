/** From the bottom up. */
const LAYERS = ['ring', 'zone', 'door', 'place', 'candidate', 'robot', 'prompt'] as const;
export type Layer = (typeof LAYERS)[number];

/** Far apart, since Leaflet adds to a marker's its height on the map in pixels. */
export const zIndexOf = (layer: Layer): number => LAYERS.indexOf(layer) * 10_000;
