<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { Door, Zone } from '../../../src-main/api/records.ts';
  import { view } from '../../shared/view.svelte.ts';
  import DoorDetail from './DoorDetail.svelte';
  import FeatureList from './FeatureList.svelte';
  import { panel } from './panel.svelte.ts';
  import RemovedNotice from './RemovedNotice.svelte';
  import ZoneDetail from './ZoneDetail.svelte';

  const { doors, zones }: { doors: Door[]; zones: Zone[] } = $props();

  const door = $derived(doors.find(({ id }) => panel.has('door', id)));
  const zone = $derived(zones.find(({ id }) => panel.has('zone', id)));

  // It makes way for a tool, and means nothing on another floor.
  onDestroy(() => panel.close());

  function onkeydowncapture({ key }: KeyboardEvent) {
    if (key !== 'Escape' || view.covered) return;
    if (door || zone) panel.chosen = null;
    else panel.listing = false;
  }
</script>

<svelte:window {onkeydowncapture} />

{#if panel.removed}
  {#key panel.removed}<RemovedNotice removal={panel.removed} />{/key}
{/if}
{#if panel.listing}<FeatureList {doors} {zones} hidden={Boolean(door ?? zone)} />{/if}
{#if door}
  {#key door.id}<DoorDetail {door} />{/key}
{:else if zone}
  {#key zone.id}<ZoneDetail {zone} />{/key}
{/if}
