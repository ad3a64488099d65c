<script lang="ts">
  import { untrack } from 'svelte';
  import type { Photo } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { draw, fetchPhoto } from '../client/pictures.ts';
  import { ImageOff } from './icons.ts';

  const { photo, alt }: { photo: Photo; alt: string } = $props();
  const hash = $derived(photo.hash);
  let status = $state<'loading' | 'drawn' | 'failed'>('loading');

  function load(image: HTMLImageElement) {
    // A reconnect is the time to try a failed photo again.
    void live.snapshots;
    const wanted = hash;
    const loading = new AbortController();
    untrack(() => fetchPhoto(wanted, loading.signal))
      .then((picture) => draw(image, picture))
      .then(() => (status = 'drawn'))
      .catch(() => {
        if (!loading.signal.aborted) status = 'failed';
      });
    return () => loading.abort();
  }
</script>

<span class="photo-frame">
  <img {alt} hidden={status !== 'drawn'} {@attach load} />
  {#if status === 'failed'}<ImageOff aria-label="The photo could not be loaded" role="img" />{/if}
</span>
