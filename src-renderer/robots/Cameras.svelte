<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import type { Robot } from '../../src-main/api/records.ts';
  import CameraFeed from './CameraFeed.svelte';

  /** On a short window, a `busy` robot's cameras shrink to a row to leave its decisions room. */
  const { robot, busy }: { robot: Robot; busy: boolean } = $props();
  const short = new MediaQuery('(height < 840px) and (width >= 1040px)');
  let wanted = $state('front');
  let enlarged = $state(false);
  const cramped = $derived(busy && short.current);
  const main = $derived(robot.cameras.includes(wanted) ? wanted : robot.cameras[0]);
  const large = $derived(cramped && !enlarged ? null : main);

  function choose(camera: string) {
    enlarged = cramped && camera !== large;
    wanted = camera;
  }
</script>

<div class={['cameras', { cramped }]} role="group" aria-label="Cameras">
  {#each robot.cameras as camera (camera)}
    <div class={['tile', { large: camera === large }]}>
      <CameraFeed
        {robot}
        {camera}
        pace={camera === main ? 'main' : 'other'}
        large={camera === large}
      />
      <button
        aria-label="Show the {camera} camera large"
        aria-pressed={camera === large}
        onclick={() => choose(camera)}
      ></button>
    </div>
  {/each}
</div>

<style>
  .cameras {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 4px;
  }
  .tile {
    position: relative;
    aspect-ratio: 4 / 3;
    overflow: hidden;
    border-radius: 6px;
    background: var(--hover);
  }
  button {
    position: absolute;
    inset: 0;
    border-radius: inherit;
    outline-offset: -2px;
  }
  .large {
    grid-area: 1 / 1 / span 3 / span 3;
    aspect-ratio: auto;
  }
  .large button {
    cursor: default;
  }
  .cramped .large button {
    cursor: zoom-out;
  }
  .large:only-child {
    grid-column: 1 / -1;
    aspect-ratio: 4 / 3;
    width: 100%;
    max-height: 26dvh;
  }
</style>
