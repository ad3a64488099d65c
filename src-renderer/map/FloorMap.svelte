<script lang="ts">
  import { untrack } from 'svelte';
  import type { Floor, Point, Suggestion } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { answer } from '../help/answers.ts';
  import { candidatesOf } from '../shared/candidates.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { freeOutline, unpackGrid, type Grid } from './grid.ts';
  import GridLayer from './GridLayer.svelte';
  import LeafletMap from './LeafletMap.svelte';
  import Legend from './Legend.svelte';
  import Line from './Line.svelte';
  import MapTools from './MapTools.svelte';
  import Marker from './Marker.svelte';
  import NewPlace from './NewPlace.svelte';
  import PlacesLayer from './PlacesLayer.svelte';
  import PointingBar from './PointingBar.svelte';
  import QuestionLayer from './QuestionLayer.svelte';
  import RobotLayer from './RobotLayer.svelte';
  import Spotlight from './Spotlight.svelte';
  import type { Viewport } from './viewport.svelte.ts';

  const { floor, suggestions }: { floor: Floor; suggestions: Suggestion[] } = $props();

  const packed = query(
    'floors.map',
    () => ({ id: floor.id }),
    () => floor.mapRevision,
  );
  const allPlaces = query(
    'places.list',
    () => ({}),
    () => live.changes.places,
  );
  const here = <T extends { floor: string | null }>(items: T[]) =>
    items.filter((item) => item.floor === floor.name);
  const places = $derived(here(allPlaces.value ?? []));
  const robots = $derived(here(live.robots));

  let viewport = $state.raw<Viewport>();
  let grid = $state.raw<Grid | null>();
  let newPlaceAt = $state.raw<Point | null>(null);
  const picking = new Action();

  $effect(() => {
    if (packed.value) void unpackGrid(packed.value).then((unpacked) => (grid = unpacked));
    else grid = packed.value;
  });

  function fit() {
    const poses = robots.flatMap((robot) => live.telemetry[robot.id]?.pose ?? robot.pose ?? []);
    viewport?.fit([...(grid ? freeOutline(grid) : []), ...places, ...poses]);
  }

  // Only a floor's first map is fitted: one that grows leaves the operator's view alone.
  const stage = $derived(grid === undefined ? 'loading' : grid ? 'mapped' : 'unmapped');
  let fitted = $state(false);
  $effect(() => {
    if (stage === 'loading') return;
    untrack(fit);
    fitted = true;
  });

  function addPlace() {
    view.chooseFloor(floor.name);
    newPlaceAt = null;
    const pick = (point: Point) => void (newPlaceAt = point);
    view.pointing = { requestId: null, prompt: 'Click where the new place is', pick };
  }

  function pick(point: Point) {
    const { pointing } = view;
    if (!pointing) return;
    void picking.run(async () => {
      await pointing.pick(point);
      view.pointing = null;
    });
  }

  // A refusal belongs to the round of pointing that met it.
  $effect(() => {
    void view.pointing;
    picking.dismiss();
  });
</script>

<LeafletMap label="Map of {floor.name}" bind:viewport onpick={pick}>
  {#if grid}<GridLayer {grid} />{/if}
  {#each here(live.doors) as door (door.id)}
    <Line kind="door-{door.state}" points={[door.from, door.to]} />
  {/each}
  {#each view.routes.all as route (route.id)}
    <Line
      kind={route.id === view.routes.pickedId ? 'route-picked' : 'route'}
      points={here(route.points)}
    />
  {/each}
  <PlacesLayer {places} />
  {#each robots as robot (robot.id)}<RobotLayer {robot} />{/each}
  {#each here(live.help) as request (request.id)}
    <QuestionLayer
      {request}
      {suggestions}
      onpoint={(point) => picking.run(() => answer(request.id, { point }))}
    />
  {/each}
  {#if fitted && view.spotlight}
    {#key view.spotlight}<Spotlight points={view.spotlight} />{/key}
  {/if}
  {#if newPlaceAt}
    <Marker at={newPlaceAt} layer="prompt"><span class="place-pin chosen"></span></Marker>
  {/if}

  <MapTools {floor} onfit={fit} onaddplace={addPlace} />
  <Legend withCandidates={robots.some(({ id }) => candidatesOf(id).length > 0)} />
</LeafletMap>

<div class="messages">
  {#if view.pointing}<PointingBar prompt={view.pointing.prompt} />{/if}
  {#if newPlaceAt}<NewPlace
      floor={floor.name}
      at={newPlaceAt}
      onclose={() => (newPlaceAt = null)}
    />{/if}
  {#if stage === 'unmapped'}<p class="badge">No map yet. It grows as a robot looks around.</p>{/if}
  <Problem message={picking.error ?? (live.offline ? null : (packed.error ?? allPlaces.error))} />
</div>

<style>
  .messages {
    position: absolute;
    inset: 10px 10px auto;
    display: grid;
    justify-items: center;
    gap: 8px;
    pointer-events: none;
  }
  .messages > :global(*) {
    pointer-events: auto;
  }
  .messages > :global(p:first-child) {
    margin-top: 44px;
  }
</style>
