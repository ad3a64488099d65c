<script lang="ts">
  import type { Point } from '../../../src-main/api/records.ts';
  import { call } from '../../client/http.ts';
  import { borrowFocus } from '../../shared/focus.ts';
  import { WHAT_ZONES_BIND } from '../features/zones.ts';
  import Line from '../Line.svelte';
  import Marker from '../Marker.svelte';
  import { rectangle } from '../shapes.ts';
  import { getViewport } from '../viewport.svelte.ts';
  import { Pointer } from './pointer.svelte.ts';
  import Pointing from './Pointing.svelte';
  import ToolForm from './ToolForm.svelte';

  const { floor }: { floor: string } = $props();
  const viewport = getViewport()();
  const pointer = new Pointer();

  let corners = $state.raw<Point[]>([]);
  let drawn = $state(false);
  let name = $state('');

  const begun = $derived(corners.length > 0);
  const enough = $derived(corners.length >= 3);
  const prompt = $derived(
    enough
      ? 'Click more corners, or finish with a double click or Enter'
      : begun
        ? 'Click the next corner'
        : 'Drag a rectangle to keep out of, or click its first corner',
  );
  const outline = $derived.by(() => {
    if (drawn || !pointer.at) return corners;
    return pointer.draggedFrom
      ? rectangle(pointer.draggedFrom, pointer.at)
      : [...corners, pointer.at];
  });

  const finish = () => (drawn = enough);

  function addCorner(point: Point) {
    // A double click's second half falls on the corner that its first half made.
    const atAnEnd = begun && [0, -1].some((end) => viewport.coincide(corners.at(end)!, point));
    if (atAnEnd) finish();
    else corners = [...corners, point];
  }

  function addRectangle(from: Point, to: Point) {
    const dragged = rectangle(from, to);
    if (viewport.coincide(from, dragged[1]!) || viewport.coincide(to, dragged[1]!)) return;
    corners = dragged;
    finish();
  }

  const save = () => call('zones.create', { floor, corners, name: name.trim() || undefined });
</script>

<Line kind={drawn ? 'zone chosen' : 'zone draft'} points={outline} closed />

{#if drawn}
  <ToolForm title="New keep-out zone" note={WHAT_ZONES_BIND} {save}>
    <input
      aria-label="Name"
      placeholder="Name (optional)"
      bind:value={name}
      {@attach borrowFocus}
    />
  </ToolForm>
{:else}
  {#each corners as corner, index (corner)}
    <Marker at={corner} layer="prompt">
      <span class={['handle', { closes: enough && index === 0 }]}></span>
    </Marker>
  {/each}
  <Pointing
    {prompt}
    {pointer}
    onpick={addCorner}
    ondrag={begun ? undefined : addRectangle}
    onenter={begun ? finish : undefined}
    onbackspace={() => (corners = corners.slice(0, -1))}
  >
    {begun ? 'Backspace takes back a corner. Drag to move the map.' : WHAT_ZONES_BIND}
  </Pointing>
{/if}
