<!--
  Shows a photo that keeps changing. Unlike StoredPhoto it lets a fetch finish and then takes the
  newest, so that fast play skips pictures and still shows some.
-->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { live } from '../client/live.svelte.ts';
  import { draw, fetchPhoto } from '../client/pictures.ts';
  import { ImageOff } from '../shared/icons.ts';

  const { hash }: { hash: string } = $props();
  const wanted = $derived(hash);
  const gone = new AbortController();
  let status = $state<'loading' | 'drawn' | 'failed'>('loading');
  let next: string | null = null;
  let isFetching = false;

  async function catchUp(image: HTMLImageElement) {
    isFetching = true;
    while (next !== null && !gone.signal.aborted) {
      const fetching = fetchPhoto(next, gone.signal);
      next = null;
      try {
        await draw(image, await fetching);
        status = 'drawn';
      } catch {
        status = 'failed';
      }
    }
    isFetching = false;
  }

  function project(image: HTMLImageElement) {
    // A reconnect is the time to try a failed photo again.
    void live.snapshots;
    next = wanted;
    if (!isFetching) void catchUp(image);
  }

  onDestroy(() => gone.abort());
</script>

<span class="photo-frame">
  <img alt="" hidden={status !== 'drawn'} {@attach project} />
  {#if status === 'failed'}<ImageOff aria-label="The picture could not be loaded" role="img" />{/if}
</span>
