<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { candidatesOf, describeCandidate } from '../shared/candidates.ts';
  import { view } from '../shared/view.svelte.ts';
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
</script>

<Line kind="trail" points={telemetry?.trail ?? []} />
<Line kind="plan" points={telemetry?.path ?? []} />

{#each candidatesOf(robot.id) as candidate (candidate.id)}
  {const picked = $derived(view.candidate === candidate)}
  <Marker at={candidate} layer={picked ? 'prompt' : 'candidate'}>
    <span
      class={['candidate', candidate.kind, candidate.state, { picked }]}
      role="img"
      aria-label={describeCandidate(candidate)}
    >
      {candidate.id}
    </span>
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
