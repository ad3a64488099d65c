<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { Archive, MapPin } from '../shared/icons.ts';
  import StoredPhoto from '../shared/StoredPhoto.svelte';

  const { place }: { place: Place } = $props();
  const isRetired = $derived(place.status === 'retired');
</script>

<span class={{ isRetired }}>
  {#if place.photos[0]}
    <StoredPhoto photo={place.photos[0]} alt="" />
  {:else if isRetired}
    <Archive />
  {:else}
    <MapPin />
  {/if}
</span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--thumbnail, 56px);
    aspect-ratio: 4 / 3;
    border-radius: 6px;
    background: var(--green-wash);
    color: var(--green);
  }
  .isRetired {
    filter: grayscale(1);
  }
</style>
