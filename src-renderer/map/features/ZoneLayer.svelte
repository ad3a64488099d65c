<script lang="ts">
  import type { Zone } from '../../../src-main/api/records.ts';
  import Line from '../Line.svelte';
  import Marker from '../Marker.svelte';
  import { pointInside } from '../shapes.ts';
  import { panel } from './panel.svelte.ts';

  const { zone }: { zone: Zone } = $props();

  const chosen = $derived(panel.has('zone', zone.id));
  const choose = () => panel.choose('zone', zone.id);
</script>

<Line kind={chosen ? 'zone chosen' : 'zone'} points={zone.corners} closed onclick={choose} />
<Marker at={pointInside(zone.corners)} layer="zone">
  <!-- The keyboard reaches zones by their list. -->
  <button class={['one-line', { chosen }]} tabindex="-1" title={zone.name} onclick={choose}>
    {zone.name}
  </button>
</Marker>

<style>
  button {
    max-width: 140px;
    padding: 0 5px;
    border-radius: 5px;
    background: var(--red-wash);
    color: var(--red);
    font-size: 11px;
    font-weight: 600;
    line-height: 15px;
    pointer-events: auto;
  }
  .chosen {
    background: var(--red-fill);
    color: #fff;
  }
</style>
