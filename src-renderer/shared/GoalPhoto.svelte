<script lang="ts">
  import StoredPhoto from './StoredPhoto.svelte';
  import { view } from './view.svelte.ts';

  const { goal, hash, small = false }: { goal: string; hash: string; small?: boolean } = $props();
  const photo = $derived({ hash, camera: 'goal' });
</script>

<button
  class={{ small }}
  aria-label="Enlarge the photo of the goal"
  onclick={() => (view.enlarged = { title: goal, photos: [photo], first: 0 })}
>
  <StoredPhoto {photo} alt="" />
  {#if !small}<span class="caption">Goal</span>{/if}
</button>

<style>
  button {
    position: relative;
    flex: none;
    width: 69px;
    border-radius: 6px;
    cursor: zoom-in;
  }
  .small {
    width: 32px;
  }
</style>
