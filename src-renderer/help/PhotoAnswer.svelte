<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import PhotoPointer from './PhotoPointer.svelte';

  const { pointFor, first }: { pointFor: string; first: number } = $props();
  const request = $derived(live.help.find(({ id, views }) => id === pointFor && views.length > 0));

  // The dialog goes with its question, and the queue says what became of that.
  $effect(() => {
    if (!request) view.dialog = null;
  });
</script>

{#if request}<PhotoPointer {request} {first} />{/if}
