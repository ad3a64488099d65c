<script lang="ts">
  import type { DoubtfulPlace } from '../../src-main/api/curation.ts';
  import type { Photo } from '../../src-main/api/records.ts';
  import { moment } from '../shared/format.ts';
  import StoredPhoto from '../shared/StoredPhoto.svelte';
  import { view } from '../shared/view.svelte.ts';

  const { doubtful }: { doubtful: DoubtfulPlace } = $props();
  const { place, now, nowAt } = $derived(doubtful);
</script>

{#snippet side(word: string, detail: string, photos: Photo[], lack: string)}
  <figure>
    <figcaption class="one-line">
      <strong>{word}</strong> <span class="note">{detail}</span>
    </figcaption>
    {#if photos[0]}
      <button
        aria-label="{word}: enlarge the {photos[0].camera} view"
        onclick={() => (view.enlarged = { title: `${word}: ${place.name}`, photos, first: 0 })}
      >
        <StoredPhoto photo={photos[0]} alt="" />
        <span class="caption">{photos[0].camera}</span>
      </button>
    {:else}
      <p class="lack note">{lack}</p>
    {/if}
  </figure>
{/snippet}

<div class={{ bare: place.photos.length + now.length === 0 }}>
  {@render side('Then', 'as remembered', place.photos, 'It has no photo.')}
  {@render side(
    'Now',
    nowAt === null ? '' : moment(nowAt),
    now,
    'No newer photo. Send a robot to take one.',
  )}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 44dvh));
    justify-content: center;
    gap: 8px;
  }
  figure {
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr);
    gap: 3px;
  }
  button {
    position: relative;
    border-radius: 6px;
    cursor: zoom-in;
  }
  .lack {
    display: grid;
    place-items: center;
    padding: 20px;
    border: 1px dashed var(--line-strong);
    border-radius: 6px;
    text-align: center;
  }
  .bare {
    grid-template-columns: 1fr 1fr;
  }
</style>
