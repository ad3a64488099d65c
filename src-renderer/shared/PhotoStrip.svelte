<script lang="ts">
  import type { Photo } from '../../src-main/api/records.ts';
  import StoredPhoto from './StoredPhoto.svelte';
  import { view } from './view.svelte.ts';

  interface Props {
    title: string;
    photos: Photo[];
    /** Whether the first photo has a row to itself. */
    lead?: boolean;
    columns?: number;
    /** Makes the photos ones to point on. */
    onpoint?: (index: number) => void;
  }
  const { title, photos, lead = false, columns = lead ? 3 : 4, onpoint }: Props = $props();
</script>

{#if photos.length > 0}
  <div class={{ lead }} style:--columns={columns}>
    {#each photos as photo, first (first)}
      <button
        aria-label="{onpoint ? 'Point on' : 'Enlarge'} the {photo.camera} view"
        onclick={() => (onpoint ? onpoint(first) : (view.enlarged = { title, photos, first }))}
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
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    gap: 4px;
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
