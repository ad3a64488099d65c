import type { Page } from '@playwright/test';

/**
 * The controls and words that are cut off with no way to scroll to them, and no ellipsis to say so.
 * What is drawn on a map may lie beyond its edge.
 */
export const clippedIn = (page: Page): Promise<string[]> =>
  page.evaluate(() => {
    const SLACK = 2;
    const root = document.documentElement;
    const faults = root.scrollWidth > root.clientWidth ? ['The page scrolls sideways.'] : [];

    function isCut(element: Element, [from, to, overflow]: string[]): boolean {
      const box = element.getBoundingClientRect();
      for (let frame = element.parentElement; frame; frame = frame.parentElement) {
        const style = getComputedStyle(frame);
        if (/auto|scroll/.test(style[overflow])) return false;
        if (style.textOverflow === 'ellipsis' || style.webkitLineClamp !== 'none') return false;
        const edges = frame.getBoundingClientRect();
        const sticksOut = box[from] < edges[from] - SLACK || box[to] > edges[to] + SLACK;
        if (style[overflow] !== 'visible' && sticksOut) return true;
        if (style.position === 'fixed') return false;
      }
      return false;
    }

    for (const element of document.querySelectorAll(
      'button, input, select, h2, h3, p, dd, td, .badge',
    )) {
      if (element.closest('.leaflet-container, .unseen, [inert]') || !element.checkVisibility())
        continue;
      const spills =
        element.matches('.button') && element.scrollWidth > element.clientWidth + 2 * SLACK;
      const axes = [
        ['left', 'right', 'overflowX'],
        ['top', 'bottom', 'overflowY'],
      ];
      if (spills || axes.some((axis) => isCut(element, axis)))
        faults.push(element.outerHTML.slice(0, 200));
    }
    return faults;
  });
