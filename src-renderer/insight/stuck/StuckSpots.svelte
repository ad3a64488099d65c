<script lang="ts">
  import type { StuckSpot } from '../../../src-main/api/insight-methods.ts';
  import { live } from '../../client/live.svelte.ts';
  import Empty from '../../shared/Empty.svelte';
  import { counted } from '../../shared/format.ts';
  import Fetched from '../../shared/Fetched.svelte';
  import { Cone } from '../icons.ts';
  import { historyRevision, insight } from '../insight.svelte.ts';
  import PeriodPicker from '../PeriodPicker.svelte';
  import { slowQuery } from '../../client/query.svelte.ts';
  import Toolbar from '../Toolbar.svelte';
  import SpotMap from './SpotMap.svelte';
  import SpotRow from './SpotRow.svelte';

  /** A spot has no id, and its middle shifts a little with each new holdup. */
  const SAME_SPOT = 0.75;

  const result = slowQuery(
    'insight.stuckSpots',
    () => insight.period,
    () => [historyRevision(), live.floors.map(({ name }) => name)],
  );

  /** Those that have spots, the one with the worst first. */
  const floors = $derived(Map.groupBy(result.value ?? [], (spot) => spot.floor));
  const floorName = $derived(
    [insight.spotsFloor, ...floors.keys()].find((name) => name !== null && floors.has(name)),
  );
  const floor = $derived(live.floors.find(({ name }) => name === floorName));
  const spots = $derived((floor && floors.get(floor.name)) ?? []);
  const chosen = $derived.by(() => {
    const { spot } = insight;
    if (spot?.floor !== floorName) return undefined;
    return spots.find(({ x, y }) => spot && Math.hypot(x - spot.x, y - spot.y) < SAME_SPOT);
  });

  const holdupsIn = (some: StuckSpot[]) =>
    counted(
      some.reduce((sum, { count }) => sum + count, 0),
      'holdup',
    );
  const toggle = (spot: StuckSpot) => (insight.spot = spot === chosen ? null : spot);
</script>

<Toolbar>
  <PeriodPicker />
  {#if floors.size > 1}
    <select
      aria-label="Floor"
      bind:value={() => floorName, (name) => (insight.spotsFloor = name ?? null)}
    >
      {#each floors as [name, its] (name)}<option value={name}>
          {name} ({holdupsIn(its)})
        </option>{/each}
    </select>
  {/if}
  {#if floor && !result.isPending}
    <p class="note">
      {holdupsIn(spots)} at {counted(spots.length, 'spot')} on {floor.name}
    </p>
  {/if}
</Toolbar>

<Fetched {result}>
  {#if floor}
    <div class="sides">
      {#key floor.id}<SpotMap {floor} {spots} {chosen} onchoose={toggle} />{/key}
      <ul class="scrolls" aria-label="Stuck spots">
        {#each spots as spot, rank (rank)}
          <SpotRow {spot} isOpen={spot === chosen} ontoggle={() => toggle(spot)} />
        {/each}
      </ul>
    </div>
  {:else}
    <Empty icon={Cone} title="No robot got stuck">
      Wherever a closed door, an obstacle or another robot holds one up in this period, the spot is
      marked on the map here.
    </Empty>
  {/if}
</Fetched>

<style>
  .sides {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 380px;
    min-height: 0;
    border-top: 1px solid var(--line);
  }
  ul {
    border-left: 1px solid var(--line);
  }
  @container insight (width < 760px) {
    .sides {
      grid-template: 260px minmax(160px, 1fr) / minmax(0, 1fr);
    }
    ul {
      border-left: 0;
    }
  }
</style>
