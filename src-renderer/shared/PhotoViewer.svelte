<script lang="ts">
  import type { Photo } from '../../src-main/api/records.ts';
  import Dialog from './Dialog.svelte';
  import Stepper from './Stepper.svelte';
  import StoredPhoto from './StoredPhoto.svelte';
  import { view } from './view.svelte.ts';

  const WIDTH = 'min(900px, (100dvh - var(--header-height) - 110px) * 4 / 3)';

  const { title, photos, first }: { title: string; photos: Photo[]; first: number } = $props();
  let index = $derived(first);
  const photo = $derived(photos[index]!);
</script>

<Dialog {title} width={WIDTH} onclose={() => (view.enlarged = null)}>
  {#snippet tools()}<Stepper noun="view" count={photos.length} bind:index />{/snippet}
  <figure>
    <StoredPhoto {photo} alt="The {photo.camera} view" />
    <figcaption class="note one-line">{photo.camera}</figcaption>
  </figure>
</Dialog>

<style>
  figure {
    padding: 12px 12px 0;
  }
  figcaption {
    text-align: center;
    line-height: 34px;
  }
  figcaption::first-letter {
    text-transform: uppercase;
  }
</style>
