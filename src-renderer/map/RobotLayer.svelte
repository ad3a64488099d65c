<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { candidatesOf, describeCandidate } from '../shared/candidates.ts';
  import { age } from '../shared/format.ts';
  import { view } from '../shared/view.svelte.ts';
  import Line from './Line.svelte';
  import Marker from './Marker.svelte';
  import RobotBody from './RobotBody.svelte';
  import { hueOf, isGhost, poseOf, secondsUnseen } from './robots.ts';

  const NEAR_METRES = 4;

  const { robot }: { robot: Robot } = $props();

  const telemetry = $derived(live.telemetry[robot.id]);
  const pose = $derived(poseOf(robot));
  const ghost = $derived(isGhost(robot));
  const hue = $derived(hueOf(robot.id));
  const unseenFor = $derived(ghost ? secondsUnseen(robot) : null);
  /** Names go on opposite sides, so that two robots that meet do not hide each other's. */
  const side = $derived(
    live.robots.some((other) => other.floor === robot.floor && isJustAbove(other))
      ? 'below'
      : 'above',
  );

  function isJustAbove(other: Robot): boolean {
    const there = poseOf(other);
    if (!pose || !there || Math.hypot(there.x - pose.x, there.y - pose.y) > NEAR_METRES)
      return false;
    return there.y === pose.y ? other.id < robot.id : there.y > pose.y;
  }
</script>

<Line kind="trail {hue}" points={telemetry?.trail ?? []} />
{#if !ghost}<Line kind="plan {hue}" points={telemetry?.path ?? []} />{/if}

{#each candidatesOf(robot.id) as candidate (candidate.id)}
  {const picked = $derived(view.candidate === candidate)}
  <Marker at={candidate} layer={picked ? 'prompt' : 'candidate'}>
    <span
      class={['candidate', hue, candidate.kind, candidate.state, { picked }]}
      role="img"
      aria-label={describeCandidate(candidate)}
    >
      {candidate.id}
    </span>
  </Marker>
{/each}

{#if pose}
  <Marker at={pose} layer="robot">
    <RobotBody
      class={[hue, { ghost, stopped: robot.stopped }]}
      label="{robot.name}{ghost ? ', last seen here' : ''}"
      radius={robot.radius}
      yaw={pose.yaw}
    />
    {#if ghost || live.robots.length > 1}
      <span class={['robot-name', hue, side, { ghost }]}>
        <strong class="one-line">{robot.name}</strong>
        {#if unseenFor !== null}last seen {age(unseenFor)} ago{/if}
      </span>
    {/if}
  </Marker>
{/if}

<style>
  .robot-name {
    position: absolute;
    width: max-content;
    max-width: 170px;
    padding: 0 5px;
    border-radius: 5px;
    background: var(--blue-fill);
    color: #fff;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    line-height: 15px;
    text-align: center;
  }
  .above {
    bottom: calc(100% + 4px);
  }
  .below {
    top: calc(100% + 4px);
  }
  .ghost {
    padding: 1px 6px;
    border: 1px dashed var(--blue);
    background: var(--raised);
    color: var(--muted);
    line-height: 13px;
  }
  .ghost strong {
    color: var(--blue);
  }
</style>
