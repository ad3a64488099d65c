<script lang="ts">
  import type { Photo } from '../../src-main/api/records.ts';
  import { isPhone } from '../client/device.ts';
  import Dialog from './Dialog.svelte';
  import ErasePhoto from './ErasePhoto.svelte';
  import { Trash } from './icons.ts';
  import Stepper from './Stepper.svelte';
  import StoredPhoto from './StoredPhoto.svelte';
  import { undo } from './undo.svelte.ts';
  import { view } from './view.svelte.ts';
  import { whileShown } from './while-shown.ts';

  const WIDTH = 'min(900px, (100dvh - var(--header-height) - 110px) * 4 / 3)';

  const { title, photos, first }: { title: string; photos: Photo[]; first: number } = $props();
  let index = $derived(first);
  const photo = $derived(photos[index]!);
  let erasing = $state(false);

  const leaveOut = whileShown((hash: string) => {
    const left = photos.filter((other) => other.hash !== hash);
    erasing = false;
    view.enlarged =
      left.length > 0 ? { title, photos: left, first: Math.min(index, left.length - 1) } : null;
  });

  function onerased(hash: string) {
    // An Undo that is still showing would seem to be for this.
    undo.offer = null;
    leaveOut(hash);
  }
</script>

<Dialog
  {title}
  width={WIDTH}
  onclose={() => (erasing ? (erasing = false) : (view.enlarged = null))}
>
  {#snippet tools()}
    <!-- The photo that is asked about must be the one that goes. -->
    <div inert={erasing}><Stepper noun="view" count={photos.length} bind:index /></div>
  {/snippet}
  <figure>
    <StoredPhoto {photo} alt="The {photo.camera} view" />
    <figcaption class="row">
      <span class="note one-line grows">{photo.camera}</span>
      {#if !isPhone}<button class="button small quiet" onclick={() => (erasing = true)}>
          <Trash />Erase this photo
        </button>{/if}
    </figcaption>
  </figure>
  {#if erasing}<ErasePhoto hash={photo.hash} {onerased} oncancel={() => (erasing = false)} />{/if}
</Dialog>

<style>
  figure {
    padding: 12px 12px 0;
  }
  figcaption {
    height: 36px;
  }
  span::first-letter {
    text-transform: uppercase;
  }
</style>
