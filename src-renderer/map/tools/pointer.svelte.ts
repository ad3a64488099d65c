import type * as L from 'leaflet';
import { on } from 'svelte/events';
import type { Point } from '../../../src-main/api/records.ts';
import { toPoint, type Viewport } from '../viewport.svelte.ts';

export interface Gestures {
  onpick: (point: Point) => void;
  /** While this is given, dragging no longer pans the map. */
  ondrag?: (from: Point, to: Point) => void;
  /** Takes the place of pointing with Enter, unless arrow keys have aimed since the last point. */
  onenter?: () => void;
  onbackspace?: () => void;
}

/** Pointing on the map: by mouse, by finger, or by arrow keys and Enter. */
export class Pointer {
  /** Where the next point would be. */
  at = $state.raw<Point | null>(null);
  /** Where the drag that is under way began. */
  draggedFrom = $state.raw<Point | null>(null);

  /** Returns the way to stop. */
  follow(viewport: Viewport, gestures: () => Gestures): () => void {
    const { map } = viewport;
    const element = map.getContainer();
    const pointOf = (event: MouseEvent) => toPoint(map.mouseEventToLatLng(event));
    const onButton = ({ target }: Event) => (target as Element).closest('button') !== null;
    let pressedAt: Point | null = null;
    let justDragged = false;
    let aimed = false;

    const pick = (point: Point) => {
      aimed = false;
      this.at = point;
      gestures().onpick(point);
    };
    const letGo = () => (pressedAt = this.draggedFrom = null);

    // Leaflet's own click, since it leaves out the one that ends a pan.
    const handlers: L.LeafletEventHandlerFnMap = {
      click: ({ originalEvent, latlng }) => {
        if (!justDragged && !onButton(originalEvent)) pick(toPoint(latlng));
      },
      move: () => {
        if (aimed) this.at = toPoint(map.getCenter());
      },
    };
    map.on(handlers);

    const stops = [
      on(element, 'pointerdown', (event) => {
        justDragged = false;
        letGo();
        if (event.isPrimary && event.button === 0 && gestures().ondrag) pressedAt = pointOf(event);
      }),
      on(window, 'pointermove', (event) => {
        if (!pressedAt && !element.contains(event.target as Node)) return;
        this.at = pointOf(event);
        if (pressedAt && !viewport.coincide(pressedAt, this.at)) this.draggedFrom = pressedAt;
      }),
      on(window, 'pointerup', (event) => {
        const from = this.draggedFrom;
        letGo();
        justDragged = from !== null;
        if (from) gestures().ondrag?.(from, pointOf(event));
      }),
      on(window, 'pointercancel', letGo),
      on(element, 'keydown', (event) => {
        if (event.target !== element) return;
        const { onenter, onbackspace } = gestures();
        if (event.key.startsWith('Arrow')) aimed = true;
        if (event.key === 'Backspace') onbackspace?.();
        if (event.key !== 'Enter' || event.repeat) return;
        // The same press must not also submit the form that it opens.
        event.preventDefault();
        if (onenter && !aimed) onenter();
        else pick(toPoint(map.getCenter()));
      }),
    ];
    return () => {
      map.off(handlers);
      for (const stop of stops) stop();
    };
  }
}
