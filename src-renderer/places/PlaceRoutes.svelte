<script lang="ts">
  import type { Route } from '../../src-main/api/records.ts';
  import { duration, moment } from '../shared/format.ts';
  import { RouteIcon, Warning } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';

  const { routes, floor }: { routes: Route[]; floor: string } = $props();
  let pickedId = $state<string | null>(null);

  const times = $derived(
    routes.flatMap(({ arrived, seconds }) => (arrived ? seconds : [])).sort((a, b) => a - b),
  );
  const median = $derived(times[Math.floor(times.length / 2)]);

  function pick({ id, points }: Route) {
    pickedId = id;
    view.showOnMap(
      floor,
      points.filter((point) => point.floor === floor),
    );
  }

  $effect(() => {
    view.routes = { all: routes, pickedId };
    return () => (view.routes = { all: [], pickedId: null });
  });
</script>

{#if routes.length > 1}<p class="note">
    {times.length} of the last {routes.length} arrived{median === undefined
      ? ''
      : `, typically in ${duration(median)}`}.
  </p>{/if}
<ul aria-label="Routes">
  {#each routes as route (route.id)}
    <li>
      <button
        class={['row', { failed: !route.arrived }]}
        aria-pressed={route.id === pickedId}
        title="Show on the map"
        onclick={() => pick(route)}
      >
        {#if route.arrived}<RouteIcon />{:else}<Warning />{/if}
        <span class="grows">
          {route.metres.toFixed(1)} m in {duration(route.seconds)}
          {#if !route.arrived}<span class="failure note">{route.failure ?? 'Cut short'}</span>{/if}
        </span>
        <span class="note">{moment(route.drivenAt)}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    margin: -4px -8px;
  }
  button {
    width: 100%;
    padding: 5px 8px;
    border-radius: var(--radius);
  }
  button:hover,
  [aria-pressed='true'] {
    background: var(--green-wash);
  }
  button :global(.lucide) {
    color: var(--green);
  }
  .failed :global(.lucide),
  .failure {
    color: var(--amber);
  }
  .failure {
    display: block;
  }
</style>
