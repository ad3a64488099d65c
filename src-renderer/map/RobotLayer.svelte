<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import Line from './Line.svelte';
  import Marker from './Marker.svelte';
  import { getViewport } from './viewport.svelte.ts';

  const SMALLEST = 20;

  const { robot }: { robot: Robot } = $props();
  const viewport = getViewport()();

  const telemetry = $derived(live.telemetry[robot.id]);
  const pose = $derived(telemetry?.pose ?? robot.pose);
  const ghost = $derived(live.linkOf(robot) !== 'online');
  const size = $derived(Math.max(SMALLEST, 2 * robot.radius * 2 ** viewport.zoom));
  // While it asks, the candidates are those that its card offers.
  const request = $derived(live.help.find(({ robotId }) => robotId === robot.id));
  const offered = $derived(request?.kind === 'direction' ? request.candidates : []);
  const candidates = $derived(request ? offered : (telemetry?.candidates ?? []));
</script>

<Line kind="trail" points={telemetry?.trail ?? []} />
<Line kind="plan" points={telemetry?.path ?? []} />

{#each candidates as candidate (candidate.id)}
  <Marker at={candidate} layer="candidate">
    <span class={['candidate', candidate.kind]}>{candidate.id}</span>
  </Marker>
{/each}

{#if pose}
  <Marker at={pose} layer="robot">
    <svg
      class={['robot-body', { ghost, stopped: robot.stopped }]}
      role="img"
      aria-label="{robot.name}{ghost ? ', last seen here' : ''}"
      viewBox="-10 -10 20 20"
      width={size}
      height={size}
      style:rotate="{-pose.yaw}rad"
    >
      <path class="gaze" d="M0 0 17-13A21.4 21.4 0 0 1 17 13Z" />
      <circle r="9" />
      <path class="arrow" d="M6.5 0-4.8-3.8-2.4 0-4.8 3.8Z" />
    </svg>
    {#if live.robots.length > 1}<span class="map-label one-line above robot-name">
        {robot.name}
      </span>{/if}
  </Marker>
{/if}
