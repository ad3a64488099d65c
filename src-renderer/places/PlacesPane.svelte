<script lang="ts">
  import ExportMenu from '../exchange/ExportMenu.svelte';
  import ImportPlaces from '../exchange/ImportPlaces.svelte';
  import { view } from '../shared/view.svelte.ts';
  import PlaceDetail from './PlaceDetail.svelte';
  import PlaceList from './PlaceList.svelte';
  import { selection } from './selection.svelte.ts';
  import SelectionBar from './SelectionBar.svelte';
</script>

<!-- Hidden rather than removed, so that going back finds the same page of the list. -->
<div class={{ pane: !view.placeId }} hidden={view.placeId !== null}>
  <PlaceList />
  {#if selection.places.length > 0}<SelectionBar />{:else}<div class="row">
      <ImportPlaces /><ExportMenu />
    </div>{/if}
</div>
{#if view.placeId}
  {#key view.placeId}<PlaceDetail id={view.placeId} />{/key}
{/if}

<style>
  .row {
    gap: 6px;
    margin-top: auto;
    padding: 6px 14px;
    border-top: 1px solid var(--line);
  }
</style>
