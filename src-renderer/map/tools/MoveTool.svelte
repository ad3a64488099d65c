<script lang="ts">
  import type { Place, Point } from '../../../src-main/api/records.ts';
  import { edit } from '../../places/changes.ts';
  import Problem from '../../shared/Problem.svelte';
  import Heading from '../Heading.svelte';
  import Line from '../Line.svelte';
  import Marker from '../Marker.svelte';
  import { getViewport } from '../viewport.svelte.ts';
  import { Finishing } from './finishing.ts';
  import { Pointer } from './pointer.svelte.ts';
  import Pointing from './Pointing.svelte';

  const { place }: { place: Place } = $props();
  const viewport = getViewport()();
  const pointer = new Pointer();
  const moving = new Finishing();

  let clicked = $state.raw<Point | null>(null);

  const position = $derived(pointer.draggedFrom ?? clicked);
  const shownAt = $derived(position ?? pointer.at);
  const shownYaw = $derived(position && pointer.at && viewport.heading(position, pointer.at));
  const prompt = $derived(
    position ? 'Now show the way that a robot should face there' : `Click where “${place.name}” is`,
  );

  /** A second click on the same spot gives no heading, and so keeps the old one. */
  function move(to: Point, towards: Point) {
    const yaw = viewport.heading(to, towards) ?? undefined;
    void moving.run(() => edit('Moved', [place], () => ({ ...to, yaw })));
  }

  function onpick(point: Point) {
    if (clicked) move(clicked, point);
    else clicked = point;
  }
</script>

{#if shownAt}
  <Line kind="draft" points={[place, shownAt]} />
  <Marker at={shownAt} layer="prompt">
    <span class="place-pin chosen"><Heading yaw={shownYaw ?? place.yaw} /></span>
  </Marker>
{/if}
<Pointing {prompt} {pointer} {onpick} ondrag={move} onbackspace={() => (clicked = null)}>
  {#if clicked}
    <p class="grows">Click in that direction. Backspace takes the spot back.</p>
    <button class="button small" onclick={() => move(clicked!, clicked!)}>Keep its heading</button>
  {:else}
    <p>Or press there, and drag the way that a robot should face.</p>
  {/if}
</Pointing>
<Problem message={moving.error} />
