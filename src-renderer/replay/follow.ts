/** An attachment for the row that is current: keeps it in sight within its own list, and scrolls nothing else. */
export function keepInSight(row: HTMLElement): () => void {
  const list = row.closest('.scrolls')!;
  const sizes = new ResizeObserver(() => {
    const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
    if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    list.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) / 3);
  });
  sizes.observe(list);
  sizes.observe(row);
  return () => sizes.disconnect();
}
