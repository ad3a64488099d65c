<script lang="ts">
  import { ChevronLeft, ChevronRight } from './icons.ts';

  interface Props {
    noun: string;
    /** From 0. Stepping past either end comes round to the other. */
    index: number;
    count: number;
  }
  let { noun, index = $bindable(), count }: Props = $props();

  const step = (by: number) => (index = (index + by + count) % count);
  let group = $state<HTMLElement>();

  function onkeydown({ key }: KeyboardEvent) {
    if (!group || group.closest('[inert]')) return;
    if (key === 'ArrowLeft') step(-1);
    if (key === 'ArrowRight') step(1);
  }
</script>

<svelte:window {onkeydown} />

{#if count > 1}
  <div bind:this={group} class="row">
    <span class="note">{index + 1} of {count}</span>
    <button class="button small icon" aria-label="Previous {noun}" onclick={() => step(-1)}>
      <ChevronLeft />
    </button>
    <button class="button small icon" aria-label="Next {noun}" onclick={() => step(1)}>
      <ChevronRight />
    </button>
  </div>
{/if}

<style>
  div {
    flex: none;
    gap: 4px;
  }
  span {
    margin-right: 4px;
  }
</style>
