<script lang="ts">
  import type { Photo } from '../../src-main/api/records.ts';
  import StoredPhoto from './StoredPhoto.svelte';
  import { view } from './view.svelte.ts';

  /** With `lead`, the first photo has a row to itself. */
  const {
    title,
    photos,
    lead = false,
  }: { title: string; photos: Photo[]; lead?: boolean } = $props();
</script>

{#if photos.length > 0}
  <div class={{ lead }}>
    {#each photos as photo, first (first)}
      <button
        aria-label="Enlarge the {photo.camera} view"
        onclick={() => (view.enlarged = { title, photos, first })}
      >
        <StoredPhoto {photo} alt="" />
        <span class="caption">{photo.camera}</span>
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 4px;
  }
  .lead {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .lead > :first-child {
    grid-column: 1 / -1;
  }
  button {
    position: relative;
    border-radius: 6px;
    cursor: zoom-in;
  }
</style>
