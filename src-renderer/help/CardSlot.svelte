<!-- A question's place in the queue. Its note is as tall as its card was, while other cards lie below. -->
<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import type { Settled } from './cards.svelte.ts';
  import HelpCard from './HelpCard.svelte';
  import SettledCard from './SettledCard.svelte';

  interface Props {
    request: HelpRequest;
    settled: Settled | undefined;
    isAboveOthers: boolean;
    /** Whether the pointer is over the queue. */
    isHovered: boolean;
  }
  const { request, settled, isAboveOthers, isHovered }: Props = $props();
  const holdsPlace = $derived(isAboveOthers && settled?.holdsPlace === true);
  let cardHeight = $state(0);
</script>

{#if settled}
  <div style:min-height="{holdsPlace ? cardHeight : 0}px">
    <SettledCard {settled} isHeld={holdsPlace && isHovered} />
  </div>
{:else}
  <div bind:offsetHeight={cardHeight}><HelpCard {request} /></div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
</style>
