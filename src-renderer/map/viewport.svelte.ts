import * as L from 'leaflet';
import { createContext } from 'svelte';
import type { Point } from '../../src-main/api/records.ts';

/** At zoom z, a metre is 2^z pixels. */
const ZOOM = { least: -3, readable: 3.5, closestFit: 5.5, most: 8 };
const FIT = { paddingTopLeft: L.point(24, 60), paddingBottomRight: L.point(24, 48) };
const SAME_SPOT_PIXELS = 7;

export const toLatLng = ({ x, y }: Point): L.LatLng => L.latLng(y, x);
export const toPoint = ({ lat, lng }: L.LatLng): Point => ({ x: lng, y: lat });

/** A Leaflet map in metres, whose view Svelte can follow. */
export class Viewport {
  readonly map: L.Map;
  zoom = $state(ZOOM.readable);
  bounds: L.LatLngBounds;

  /** Whether the view has been moved since it was last fitted. */
  moved = false;
  /** Whether the last press on the map became a drag. */
  wasDragged = false;
  #fitted: L.LatLngBounds | null = null;

  constructor(element: HTMLElement) {
    this.map = L.map(element, {
      crs: L.CRS.Simple,
      center: [0, 0],
      zoom: ZOOM.readable,
      minZoom: ZOOM.least,
      maxZoom: ZOOM.most,
      zoomSnap: 0.02,
      zoomControl: false,
      attributionControl: false,
      trackResize: false,
    });
    L.control.scale({ imperial: false }).addTo(this.map);
    this.bounds = $state.raw(this.map.getBounds());
    this.map.on('movestart', () => (this.moved = true));
    this.map.on('dragstart', () => (this.wasDragged = true));
    element.addEventListener('pointerdown', () => (this.wasDragged = false));
    this.map.on('moveend', () => {
      this.zoom = this.map.getZoom();
      this.bounds = this.map.getBounds();
    });

    const sizes = new ResizeObserver(() => {
      this.map.invalidateSize();
      if (this.#fitted && !this.moved) this.#fitBounds(this.#fitted);
    });
    sizes.observe(element);
    this.map.on('unload', () => sizes.disconnect());
  }

  fit(points: readonly Point[]): void {
    if (points.length > 0) this.#fitBounds(L.latLngBounds(points.map(toLatLng)));
  }

  /** Moves the view no more than it must for the points to be seen. */
  reveal(points: readonly Point[]): void {
    if (points.length === 0) return;
    // Whatever asked may just have taken some of the map's room.
    this.map.invalidateSize();
    const wanted = L.latLngBounds(points.map(toLatLng));
    const zoom = this.map.getZoom();
    if (zoom >= ZOOM.readable && this.map.getBounds().pad(-0.03).contains(wanted)) return;
    this.map.fitBounds(wanted, { ...FIT, maxZoom: Math.max(zoom, ZOOM.readable) });
  }

  /** Pans a point into view, and out from under something this many pixels wide at the right. */
  uncover(point: Point, width: number): void {
    const right = Math.min(width + FIT.paddingBottomRight.x, this.map.getSize().x / 2);
    this.map.panInside(toLatLng(point), {
      ...FIT,
      paddingBottomRight: [right, FIT.paddingBottomRight.y],
    });
  }

  /** Whether two points are too close on the screen for two clicks to have meant different spots. */
  coincide(a: Point, b: Point): boolean {
    return Math.hypot(a.x - b.x, a.y - b.y) * 2 ** this.zoom < SAME_SPOT_PIXELS;
  }

  /** From one point to another, or null if they coincide. */
  heading(from: Point, to: Point): number | null {
    return this.coincide(from, to) ? null : Math.atan2(to.y - from.y, to.x - from.x);
  }

  #fitBounds(bounds: L.LatLngBounds): void {
    this.map.fitBounds(bounds, { ...FIT, maxZoom: ZOOM.closestFit, animate: false });
    this.#fitted = bounds;
    this.moved = false;
  }
}

export const [getViewport, setViewport] = createContext<() => Viewport>();
