<script lang="ts">
  import { untrack } from 'svelte';
  import type { Floor, Suggestion } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { isPhone } from '../client/device.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { answer } from '../help/answers.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import DoorLayer from './features/DoorLayer.svelte';
  import FeaturePanel from './features/FeaturePanel.svelte';
  import ZoneLayer from './features/ZoneLayer.svelte';
  import { freeOutline, unpackGrid, type Grid } from './grid.ts';
  import GridLayer from './GridLayer.svelte';
  import LeafletMap from './LeafletMap.svelte';
  import Legend from './Legend.svelte';
  import Line from './Line.svelte';
  import PlacesLayer from './PlacesLayer.svelte';
  import QuestionLayer from './QuestionLayer.svelte';
  import RobotLayer from './RobotLayer.svelte';
  import { poseOf } from './robots.ts';
  import { rectangle } from './shapes.ts';
  import Spotlight from './Spotlight.svelte';
  import FloorChoice from './tools/FloorChoice.svelte';
  import PresentTool from './tools/PresentTool.svelte';
  import Toolbar from './tools/Toolbar.svelte';
  import type { Viewport } from './viewport.svelte.ts';
  import ZoomButtons from './ZoomButtons.svelte';

  const { floor, suggestions }: { floor: Floor; suggestions: Suggestion[] } = $props();

  const packed = query(
    'floors.map',
    () => ({ id: floor.id }),
    () => floor.mapRevision,
  );
  const extent = query('places.extent', () => ({ floor: floor.name }));
  const here = <T extends { floor: string | null }>(items: T[]) =>
    items.filter((item) => item.floor === floor.name);
  const robots = $derived(here(live.robots));
  const doors = $derived(here(live.doors));
  const zones = $derived(here(live.zones));
  const poses = $derived(robots.flatMap((robot) => poseOf(robot) ?? []));

  let viewport = $state.raw<Viewport>();
  let grid = $state.raw<Grid | null>();
  let places = $state.raw<{ hasDoubts(): boolean; problem(): string | null }>();
  const hinting = new Action();

  // The last map stays until the next is unpacked, and an older one never replaces a newer.
  $effect(() => {
    let newest = true;
    if (packed.value) void unpackGrid(packed.value).then((next) => newest && (grid = next));
    else grid = packed.value;
    return () => (newest = false);
  });

  // A refusal belongs to the round of pointing that met it.
  $effect(() => {
    void view.tool;
    hinting.dismiss();
  });

  function fit(box = extent.value) {
    const corners = box
      ? rectangle({ x: box.left, y: box.bottom }, { x: box.right, y: box.top })
      : [];
    viewport?.fit([...(grid ? freeOutline(grid) : []), ...corners, ...poses]);
  }

  /** The extent takes a read of every place, so it is not kept up to date. */
  async function refit() {
    fit();
    const box = await call('places.extent', { floor: floor.name }).catch(() => extent.value);
    if (!viewport?.moved) fit(box);
  }

  // Only what first appears on a floor is fitted, and never against the operator's own view.
  const stage = $derived(
    grid === undefined || (extent.value === undefined && !extent.error)
      ? 'loading'
      : grid
        ? 'mapped'
        : poses.length > 0
          ? 'robots'
          : 'bare',
  );
  let fitted = $state(false);
  $effect(() => {
    if (stage === 'loading') return;
    untrack(() => (!fitted || (!viewport?.moved && !view.tool)) && fit());
    fitted = true;
  });
</script>

<LeafletMap label="Map of {floor.name}" bind:viewport>
  {#if grid && fitted}<GridLayer {grid} />{/if}
  {#each zones as zone (zone.id)}<ZoneLayer {zone} />{/each}
  {#each doors as door (door.id)}<DoorLayer {door} />{/each}
  {#each view.routes.all as route (route.id)}
    <Line
      kind={route.id === view.routes.pickedId ? 'route-picked' : 'route'}
      points={here(route.points)}
    />
  {/each}
  {#if fitted}<PlacesLayer floor={floor.name} bind:this={places} />{/if}
  {#each robots as robot (robot.id)}<RobotLayer {robot} />{/each}
  {#each here(live.help) as request (request.id)}
    <QuestionLayer
      {request}
      {suggestions}
      onpoint={(point) => hinting.run(() => answer(request.id, { point }))}
    />
  {/each}
  {#if fitted && view.spotlight}
    {#key view.spotlight}<Spotlight points={view.spotlight} />{/key}
  {/if}

  <Legend {robots} {doors} withZones={zones.length > 0} withDoubts={places?.hasDoubts() ?? false} />
  <div class="map-messages">
    {#if view.tool}
      {#key view.tool}<PresentTool tool={view.tool} {floor} />{/key}
    {:else if isPhone}
      <div class="phone-floor"><FloorChoice {floor} /></div>
    {:else}
      <Toolbar {floor} {doors} />
      <FeaturePanel {doors} {zones} />
    {/if}
    {#if grid === undefined && !packed.error}<p class="badge late" role="status">
        Loading the map…
      </p>{/if}
    {#if grid === null}<p class="badge">No map yet. It grows as a robot looks around.</p>{/if}
    <Problem
      message={hinting.error ?? (live.offline ? null : (packed.error ?? places?.problem() ?? null))}
    />
  </div>
  <ZoomButtons onfit={refit} />
</LeafletMap>

<style>
  .phone-floor {
    justify-self: start;
  }
</style>
