<script lang="ts">
  import type { Photo } from '../../src-main/api/records.ts';
  import { borrowFocus } from './focus.ts';
  import { ChevronLeft, ChevronRight, X } from './icons.ts';
  import StoredPhoto from './StoredPhoto.svelte';
  import { view } from './view.svelte.ts';

  const { title, photos, first }: { title: string; photos: Photo[]; first: number } = $props();
  let index = $derived(first);
  const photo = $derived(photos[index]!);

  const close = () => (view.enlarged = null);
  const step = (by: number) => (index = (index + by + photos.length) % photos.length);

  function onkeydown({ key }: KeyboardEvent) {
    if (key === 'Escape') close();
    if (key === 'ArrowLeft') step(-1);
    if (key === 'ArrowRight') step(1);
  }
</script>

<svelte:window {onkeydown} />

<!-- Not a modal dialog, which would put Stop out of reach. -->
<div class="backdrop" role="presentation" onclick={close}></div>
<div class="floating" role="dialog" aria-label={title} tabindex="-1" {@attach borrowFocus}>
  <div class="row">
    <strong class="grows one-line">{title}</strong>
    <button class="button quiet icon" aria-label="Close" onclick={close}><X /></button>
  </div>
  <StoredPhoto {photo} alt="The {photo.camera} view" />
  <div class="row">
    <span class="note grows">The {photo.camera} view · {index + 1} of {photos.length}</span>
    {#if photos.length > 1}
      <button class="button icon" aria-label="Previous view" onclick={() => step(-1)}>
        <ChevronLeft />
      </button>
      <button class="button icon" aria-label="Next view" onclick={() => step(1)}>
        <ChevronRight />
      </button>
    {/if}
  </div>
</div>

<style>
  .backdrop {
    position: fixed;
    inset: 0;
    z-index: 1;
    background: #0b0d12a6;
  }
  .floating {
    position: fixed;
    top: calc(50% + 44px);
    left: 50%;
    z-index: 2;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    width: min(860px, 94vw, (100dvh - 230px) * 4 / 3);
    padding: 10px 14px 12px;
    outline: 0;
    translate: -50% -50%;
  }
</style>
