<script lang="ts">
  import type { Route } from '../../src-main/api/records.ts';
  import { duration, moment } from '../shared/format.ts';
  import { RouteIcon } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';

  const { routes, floor }: { routes: Route[]; floor: string } = $props();
  let pickedId = $state<string | null>(null);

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

<ul aria-label="Routes">
  {#each routes as route (route.id)}
    <li>
      <button
        class="row"
        aria-pressed={route.id === pickedId}
        title="Show on the map"
        onclick={() => pick(route)}
      >
        <RouteIcon />
        <span class="grows">
          {route.metres.toFixed(1)} m in {duration(route.seconds)}{route.arrived
            ? ''
            : ', cut short'}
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
</style>
