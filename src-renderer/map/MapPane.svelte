<script lang="ts">
  import type { Suggestion } from '../../src-main/api/records.ts';
  import Empty from '../shared/Empty.svelte';
  import { MapIcon } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import FloorMap from './FloorMap.svelte';
  import './map.css';

  const { suggestions }: { suggestions: Suggestion[] } = $props();
</script>

<section id="map" class={['map-pane', { pointing: view.pointing }]} aria-label="Map">
  {#if view.floor}
    {#key view.floor.id}<FloorMap floor={view.floor} {suggestions} />{/key}
  {:else}
    <Empty icon={MapIcon} title="No floors yet">
      A floor appears when a robot connects. To add one from a ROS map, run
      <code>evolife map import</code>
    </Empty>
  {/if}
</section>
