<script lang="ts">
  import type { Answer, HelpRequest } from '../../src-main/api/records.ts';
  import { coordinates } from '../shared/format.ts';
  import { Crosshair } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import { spotOf, wordsOf } from './answers.ts';

  const { request, answer }: { request: HelpRequest; answer: Answer } = $props();
  const words = $derived(wordsOf(answer));
  const spot = $derived(spotOf(request));
</script>

<div class={{ retracted: request.retraction }}>
  {#if words}<p>{words}</p>{/if}
  {#if spot}
    <button class="link" onclick={() => view.showOnMap(request.floor, [spot])}>
      <Crosshair /><span>Pointed at <span class="spot">{coordinates(spot)}</span></span>
    </button>
  {/if}
</div>

<style>
  div {
    display: grid;
    align-content: start;
    padding: 6px 10px;
    border-radius: 12px 12px 3px;
    background: var(--blue-wash);
  }
  .spot {
    white-space: nowrap;
  }
  .retracted {
    background: var(--sunken);
  }
  .retracted > * {
    color: var(--muted);
    text-decoration: line-through;
  }
</style>
