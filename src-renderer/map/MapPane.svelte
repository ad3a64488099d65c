<script lang="ts">
  import type { Suggestion } from '../../src-main/api/records.ts';
  import { isPhone } from '../client/device.ts';
  import { live } from '../client/live.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { MapIcon } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import FloorMap from './FloorMap.svelte';
  import NewFloor from './tools/NewFloor.svelte';
  import './hues.css';
  import './lines.css';
  import './map.css';

  const { suggestions }: { suggestions: Suggestion[] } = $props();

  const posed = $derived(view.tool?.kind === 'pose' ? live.robot(view.tool.robotId) : undefined);
  const unplaced = $derived(live.robots.find(({ poseSetBy }) => poseSetBy === 'odometry'));

  // A tool goes with the robot or the question that it was for.
  $effect(() => {
    const { tool } = view;
    if (tool?.kind === 'pose' && !posed?.poseSetBy) view.tool = null;
    if (tool?.kind === 'answer' && !live.help.some(({ id }) => id === tool.requestId)) {
      view.tool = null;
    }
  });

  function onkeydowncapture({ key }: KeyboardEvent) {
    if (key === 'Escape' && !view.covered) view.tool = null;
  }
</script>

<svelte:window {onkeydowncapture} />

<section
  id="map"
  class={['map-pane', { 'has-tool': view.tool, answering: view.tool?.kind === 'answer' }]}
  aria-label="Map"
>
  {#if view.floor}
    {#key view.floor.id}<FloorMap floor={view.floor} {suggestions} />{/key}
  {:else if isPhone}
    <Empty icon={MapIcon} title="No floors yet">
      A floor appears when a robot with a map connects.
    </Empty>
  {:else}
    <Empty icon={MapIcon} title="No floors yet">
      A floor appears when a robot with a map connects. To add one from a ROS map, run
      <code>evolife map import</code>
      {#if unplaced}
        <button class="button primary" onclick={() => view.setPoseOf(unplaced.id)}>
          Start a new floor here
        </button>
      {/if}
    </Empty>
    {#if posed?.poseSetBy === 'odometry'}
      <div class="map-messages"><NewFloor robot={posed} /></div>
    {/if}
  {/if}
  <svg width="0" height="0" aria-hidden="true">
    <pattern
      id="hatching"
      width="7"
      height="7"
      patternUnits="userSpaceOnUse"
      patternTransform="rotate(45)"
    >
      <path d="M0 0H2V7H0Z" />
    </pattern>
  </svg>
</section>

<style>
  .button {
    display: flex;
    margin: 12px auto 0;
  }
</style>
