<script lang="ts">
  import { view } from '../shared/view.svelte.ts';
  import { curation } from './curation.svelte.ts';
  import PlaceDetail from './PlaceDetail.svelte';
  import PlaceList from './PlaceList.svelte';
  import RetiredNotice from './RetiredNotice.svelte';
</script>

<!-- Hidden rather than removed, so that going back finds the same page of the list. -->
<div class={{ pane: !view.placeId }} hidden={view.placeId !== null}><PlaceList /></div>
{#if view.placeId}
  {#key view.placeId}<PlaceDetail id={view.placeId} />{/key}
{/if}
{#if curation.justRetired}<RetiredNotice place={curation.justRetired} />{/if}
