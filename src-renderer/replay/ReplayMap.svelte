<script lang="ts">
  import { untrack } from 'svelte';
  import { countBy, latestBy, trailsAt, type Whereabouts } from '../../src-main/api/playhead.ts';
  import type { Floor } from '../../src-main/api/records.ts';
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { freeOutline, unpackGrid, type Grid } from '../map/grid.ts';
  import GridLayer from '../map/GridLayer.svelte';
  import { layOutPins } from '../map/labels.ts';
  import LeafletMap from '../map/LeafletMap.svelte';
  import Line from '../map/Line.svelte';
  import Marker from '../map/Marker.svelte';
  import RobotBody from '../map/RobotBody.svelte';
  import type { Viewport } from '../map/viewport.svelte.ts';
  import ZoomButtons from '../map/ZoomButtons.svelte';
  import { coordinates } from '../shared/format.ts';
  import Problem from '../shared/Problem.svelte';

  const MARGIN_METRES = 3.5;
  /** A long trail is too dear to draw at every frame. */
  const TRAILS_A_SECOND = 10;

  interface Props {
    replay: Replay;
    floor: Floor;
    here: Whereabouts;
    time: number;
  }
  const { replay, floor, here, time }: Props = $props();

  const packed = query(
    'floors.map',
    () => ({ id: floor.id }),
    () => floor.mapRevision,
  );
  let viewport = $state.raw<Viewport>();
  let grid = $state.raw<Grid>();

  const wholeWay = $derived(trailsAt(replay, floor.name, Infinity));
  const trailTime = $derived(Math.floor(time * TRAILS_A_SECOND) / TRAILS_A_SECOND);
  const trails = $derived(trailsAt(replay, floor.name, trailTime));
  const places = $derived(replay.places.filter((place) => place.floor === floor.name));
  const madeSoFar = $derived(countBy(places, time));
  const pins = $derived(
    layOutPins(places.slice(0, madeSoFar).reverse(), 2 ** (viewport?.zoom ?? 0)),
  );
  const asked = $derived(latestBy(replay.questions, time));

  const surroundings = () =>
    wholeWay.flat().flatMap(({ x, y }) => [
      { x: x - MARGIN_METRES, y: y - MARGIN_METRES },
      { x: x + MARGIN_METRES, y: y + MARGIN_METRES },
    ]);
  const fitFloor = () => viewport?.fit([...(grid ? freeOutline(grid) : []), ...surroundings()]);

  $effect(() => {
    let newest = true;
    if (packed.value) void unpackGrid(packed.value).then((next) => newest && (grid = next));
    return () => (newest = false);
  });

  // Again as a running task's way grows, but never against the operator's own view.
  let fitted = false;
  $effect(() => {
    const points = surroundings();
    if (viewport && (!fitted || !viewport.moved)) untrack(() => viewport!.fit(points));
    fitted = viewport !== undefined;
  });
</script>

<LeafletMap label="Replay on {floor.name}" bind:viewport>
  {#if grid}<GridLayer {grid} />{/if}
  {#each wholeWay as points, index (index)}<Line kind="way-ahead" {points} />{/each}
  {#each trails as points, index (index)}
    <Line kind={replay.isRecorded ? 'trail' : 'plan'} {points} />
  {/each}

  {#each pins as { place, side } (place.id)}
    <Marker at={place} layer="place">
      <span
        class={['place-pin', place.origin]}
        role="img"
        aria-label={place.name}
        title={place.name}
      >
        {#if side}<span class="map-label place-name one-line {side}">{place.name}</span>{/if}
      </span>
    </Marker>
  {/each}

  {#if asked?.floor === floor.name}
    {#if time < asked.endTime}
      {#each asked.candidates as candidate (candidate.id)}
        <Marker at={candidate} layer="candidate">
          <span class={['candidate', candidate.kind, candidate.state]}>{candidate.id}</span>
        </Marker>
      {/each}
      <Marker at={asked.pose} layer="ring"><span class="ring asking"></span></Marker>
      <Marker at={asked.pose} layer="prompt">
        <span class="question-mark" role="img" aria-label="Asked here: {asked.question}">?</span>
      </Marker>
    {:else if asked.answer?.point}
      {const label = $derived(`${asked.answer.author} pointed here`)}
      <Marker at={asked.answer.point} layer="ring">
        <span class="hint" role="img" aria-label={label} title={label}></span>
      </Marker>
    {/if}
  {/if}

  <Marker at={here} layer="robot">
    <RobotBody
      class=""
      label="{replay.robot.name} at {coordinates(here)}"
      radius={replay.robot.radius}
      yaw={here.yaw}
    />
  </Marker>

  <div class="map-messages">
    <p class="badge floating"><span class="one-line">{floor.name}</span></p>
    {#if !replay.isRecorded}
      <p class="note floating">No recording: straight lines join the decisions.</p>
    {/if}
    <Problem message={live.offline ? null : packed.error} />
  </div>
  <ZoomButtons onfit={fitFloor} />
</LeafletMap>

<style>
  .map-messages {
    justify-items: start;
  }
  .floating {
    background: var(--raised);
  }
  .note {
    padding: 3px 8px;
  }
  :global(path.way-ahead) {
    stroke: var(--muted);
    stroke-width: 1.5;
    stroke-opacity: 0.45;
  }
</style>
