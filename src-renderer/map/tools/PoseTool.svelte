<script lang="ts">
  import type { Point, Robot } from '../../../src-main/api/records.ts';
  import { call } from '../../client/http.ts';
  import { live } from '../../client/live.svelte.ts';
  import Problem from '../../shared/Problem.svelte';
  import { view } from '../../shared/view.svelte.ts';
  import Line from '../Line.svelte';
  import Marker from '../Marker.svelte';
  import RobotBody from '../RobotBody.svelte';
  import { hueOf } from '../robots.ts';
  import { getViewport } from '../viewport.svelte.ts';
  import { Finishing } from './finishing.ts';
  import NewFloor from './NewFloor.svelte';
  import { Pointer } from './pointer.svelte.ts';
  import Pointing from './Pointing.svelte';

  const { robot, floor }: { robot: Robot; floor: string } = $props();
  const viewport = getViewport()();
  const pointer = new Pointer();
  const setting = new Finishing();

  let clicked = $state.raw<Point | null>(null);
  let startingFloor = $state(false);

  const byOdometry = $derived(robot.poseSetBy === 'odometry');
  const position = $derived(pointer.draggedFrom ?? clicked);
  const shownAt = $derived(position ?? pointer.at);
  const prompt = $derived(
    pointer.draggedFrom
      ? `Let go when it faces the way that ${robot.name} does`
      : clicked
        ? `Click the way that ${robot.name} faces`
        : `Click where ${robot.name} stands, and drag the way that it faces`,
  );

  function face(from: Point, towards: Point) {
    clicked = from;
    const yaw = viewport.heading(from, towards);
    if (yaw === null) return;
    const pose = { ...from, yaw, floor: byOdometry ? floor : undefined };
    void setting.run(() =>
      call('robots.setPose', { id: robot.id, ...pose }).finally(() => (clicked = null)),
    );
  }
</script>

{#if startingFloor}
  <NewFloor {robot} />
{:else}
  {#if position && pointer.at}<Line kind="draft" points={[position, pointer.at]} />{/if}
  {#if shownAt}
    <Marker at={shownAt} layer="prompt">
      <RobotBody
        class={[hueOf(robot.id), { loose: !position }]}
        label="New pose of {robot.name}"
        radius={robot.radius}
        yaw={position && pointer.at && viewport.heading(position, pointer.at)}
      />
    </Marker>
  {/if}
  <Pointing
    {prompt}
    {pointer}
    onpick={(point) => face(clicked ?? point, point)}
    ondrag={face}
    onbackspace={() => (clicked = null)}
  >
    {#if byOdometry}
      <p class="grows">It has only odometry, so this holds only until its link drops.</p>
      {#if live.floors.length > 1}
        <select
          aria-label="Floor"
          value={floor}
          onchange={({ currentTarget }) =>
            view.useTool({ kind: 'pose', robotId: robot.id }, currentTarget.value)}
        >
          {#each live.floors as { id, name } (id)}<option value={name}>{name}</option>{/each}
        </select>
      {/if}
      <button class="button small" onclick={() => (startingFloor = true)}>
        Start a new floor here
      </button>
    {:else}
      <p>Its own localiser is sent this as <code>/initialpose</code>, and its tasks pause.</p>
    {/if}
  </Pointing>
  <Problem message={setting.error} />
{/if}

<style>
  select {
    width: auto;
    max-width: 130px;
    height: 28px;
    padding: 0 4px;
    color: var(--text);
  }
</style>
