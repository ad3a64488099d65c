<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import CameraFeed from './CameraFeed.svelte';

  const { robot }: { robot: Robot } = $props();
  let wanted = $state('front');
  const large = $derived(robot.cameras.includes(wanted) ? wanted : robot.cameras[0]);
</script>

<div role="group" aria-label="Cameras">
  {#each robot.cameras as camera (camera)}
    <button
      class={{ large: camera === large }}
      aria-label="Show the {camera} camera large"
      aria-pressed={camera === large}
      onclick={() => (wanted = camera)}
    >
      <CameraFeed {robot} {camera} large={camera === large} />
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 4px;
  }
  button {
    position: relative;
    aspect-ratio: 4 / 3;
    overflow: hidden;
    border-radius: 6px;
    background: var(--hover);
  }
  .large {
    grid-area: 1 / 1 / span 3 / span 3;
    aspect-ratio: auto;
    cursor: default;
  }
  .large:only-child {
    grid-column: 1 / -1;
    aspect-ratio: 4 / 3;
  }
</style>
